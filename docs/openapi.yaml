openapi: 3.0.3
info:
  title: Sesame
  version: "1"
  description: >-
    The HTTP API of a Sesame server, and the messages of its WebSocket (the schemas ClientMessage and ServerMessage).
    api.md explains tokens and errors, and protocol.md the socket.
    Later releases add routes, message types and fields, which clients should ignore, and error codes.
  license: {name: MIT}
security: []

paths:
  /healthz:
    get:
      operationId: health
      tags: [server]
      summary: The process is alive
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/Problem"}

  /readyz:
    get:
      operationId: ready
      tags: [server]
      summary: The database answers and has today's deals
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/Problem"}

  /writez:
    get:
      operationId: writable
      tags: [server]
      summary: The database takes writes
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/Problem"}

  /openapi.yaml:
    get:
      operationId: openapi
      tags: [server]
      summary: This description
      responses:
        "200":
          description: OK
          content: {application/yaml: {schema: {type: object}}}

  /api/v1/server:
    get:
      operationId: server
      tags: [server]
      summary: The version, the games and the settings
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Server"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/qr:
    post:
      operationId: qrCode
      tags: [server]
      summary: The modules of a QR code, such as that of a link
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/QrText"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/QrCode"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/club/logo:
    get:
      operationId: logo
      tags: [server]
      summary: The club's logo, if it has one
      parameters:
        - {name: v, in: query, schema: {type: string}, description: "The present value of logo, with which the answer may be cached for good"}
      responses:
        "200":
          description: OK
          content: {image/png: {schema: {type: string, format: binary}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/club:
    get:
      operationId: clubSettings
      tags: [admin]
      summary: The club's settings
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ClubSettings"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: changeClub
      tags: [admin]
      summary: Change some of the settings, all or none
      description: A setting that a flag has set is refused with `conflict`.
      security: [{token: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ClubChange"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ClubSettings"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/club/logo:
    post:
      operationId: setLogo
      tags: [admin]
      summary: Give the club a logo
      description: The body is a PNG, JPEG, WebP or GIF of up to 10 MB and 25 million pixels.
      security: [{token: []}]
      requestBody:
        required: true
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ClubSettings"}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: removeLogo
      tags: [admin]
      summary: Remove the club's logo
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ClubSettings"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/club/timezone:
    post:
      operationId: changeZone
      tags: [admin]
      summary: Change the time zone from a coming day on
      description: It replaces any change that is still to come, so today's zone calls that off.
      security: [{token: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ZoneChange"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ClubSettings"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/club/wall-key:
    post:
      operationId: newWallKey
      tags: [admin]
      summary: Make the key with which a display shows a private club's boards
      description: It replaces any earlier key, and is given only once.
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/WallKey"}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: revokeWallKey
      tags: [admin]
      summary: Revoke the wall's key
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ClubSettings"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/voided-days:
    get:
      operationId: voidedDays
      tags: [admin]
      summary: All voided days
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/VoidedDays"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/voided-days/{day}:
    post:
      operationId: voidDay
      tags: [admin]
      summary: Void today, or a day of the past year
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/day"
      requestBody:
        required: false
        content: {application/json: {schema: {$ref: "#/components/schemas/Voiding"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: restoreDay
      tags: [admin]
      summary: Make a voided day count again
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/day"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/ws:
    get:
      operationId: socket
      tags: [server]
      summary: The WebSocket that protocol.md describes
      description: Each text message is a ClientMessage on its way in, or a ServerMessage on its way out.
      responses:
        "101": {description: The socket is open}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/register:
    post:
      operationId: register
      tags: [accounts]
      summary: Make an account
      description: With a guest's token, the account keeps that guest's games.
      security: [{}, {token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Signup"}
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/login:
    post:
      operationId: login
      tags: [accounts]
      summary: Log in
      description: With a guest's token or cookie, the account takes over that guest's games and rooms. A bad token is ignored.
      security: [{}, {token: []}, {refresh: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Login"}
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/guest:
    post:
      operationId: guest
      tags: [accounts]
      summary: Become a guest, who may play all but the dailies
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/refresh:
    post:
      operationId: refresh
      tags: [accounts]
      summary: Get a new token with the refresh cookie, which stays good
      security: [{refresh: []}]
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/reset:
    post:
      operationId: resetPassword
      tags: [accounts]
      summary: Set a password with a reset link, and log in
      description: A guest's games and rooms are taken over as at any log-in.
      security: [{}, {token: []}, {refresh: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Reset"}
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/setup:
    post:
      operationId: setUp
      tags: [accounts]
      summary: Become the first organiser, with the link that the server printed
      description: With a name it makes an account, whatever the registration. With none, the caller's own account gets the role.
      security: [{}, {token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Setup"}
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/sso/start:
    post:
      operationId: startSignOn
      tags: [accounts]
      summary: Begins a single sign-on
      description: >-
        It sets a cookie that the next two calls need. The provider sends the browser back to the page /sso.
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SignOnStart"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/sso/finish:
    post:
      operationId: finishSignOn
      tags: [accounts]
      summary: Learns from the provider who has signed on
      description: >-
        It may be repeated until the sign-on is used to log in.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SignOnAnswer"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SignOnVisitor"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/sso/login:
    post:
      operationId: loginBySignOn
      tags: [accounts]
      summary: Uses a finished sign-on to log in, to link an account or to make one
      description: >-
        A guest's games come along. After a refusal, the sign-on is still good for another choice.
      security: [{}, {token: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SignOnChoice"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Grant"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/sso:
    get:
      operationId: myWaysIn
      tags: [accounts]
      summary: How the caller can log in
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/WaysIn"}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: unlinkSignOn
      tags: [accounts]
      summary: Unlinks the caller from single sign-on
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/sso:
    get:
      operationId: ssoSettings
      tags: [admin]
      summary: The settings of single sign-on
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SsoSettings"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: changeSso
      tags: [admin]
      summary: Changes those that are given, all or none
      security: [{token: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SsoChange"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SsoSettings"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/check-link:
    post:
      operationId: checkLink
      tags: [accounts]
      summary: Ask whether an invite, a reset link or a first-run link still works, without using it up
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Link"}
      responses:
        "204": {description: It works}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/logout:
    post:
      operationId: logout
      tags: [accounts]
      summary: End this log-in
      security: [{}, {token: []}, {refresh: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/logout-all:
    post:
      operationId: logoutAll
      tags: [accounts]
      summary: End every log-in, and close their sockets
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me:
    delete:
      operationId: deleteAccount
      tags: [accounts]
      summary: Delete my account
      description: Ranked attempts stay, without the name.
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Deletion"}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/password:
    post:
      operationId: changePassword
      tags: [accounts]
      summary: Change my password, and end my other log-ins
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PasswordChange"}
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/bots:
    get:
      operationId: myBots
      tags: [bots]
      summary: My bots, the oldest first
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Bots"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: newBot
      tags: [bots]
      summary: Make a bot, or give a new key to one of mine that was revoked
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
                wait_for_me: {type: boolean, default: false, description: "It may start a daily only once my game has ended"}
      responses:
        "200":
          description: The bot, with its key
          content: {application/json: {schema: {$ref: "#/components/schemas/Bot"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/bots/{name}:
    delete:
      operationId: revokeBot
      tags: [bots]
      summary: End a bot's key, tokens and sockets. Its results stay.
      security: [{token: []}]
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/key:
    post:
      operationId: loginWithKey
      tags: [bots]
      summary: A token for a bot. It has no cookie, and asks again for its next token.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [key], properties: {key: {type: string}}}
      responses:
        "200":
          description: Logged in
          content: {application/json: {schema: {$ref: "#/components/schemas/Grant"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/home:
    get:
      operationId: home
      tags: [accounts]
      summary: What the home page shows beside today's dailies
      security: [{}, {token: []}]
      parameters:
        - {name: since, in: query, description: "Leaves out the places and overtakes from before this instant", schema: {type: string, format: date-time}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Home"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/attempts:
    get:
      operationId: myAttempts
      tags: [accounts]
      summary: My attempts, the latest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Attempts"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/export:
    get:
      operationId: exportAccount
      tags: [accounts]
      summary: All my data, but the cards of sealed deals
      description: A guest of a private club gets their own games, and no leagues, matches, reports or tournaments, since those tell of its members.
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/AccountExport"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/players:
    get:
      operationId: listPlayers
      tags: [admin]
      summary: The players and guests that a search finds
      description: Like every route under /admin, it answers 401 or 403 to anyone but an organiser, before anything else is checked.
      security: [{token: []}]
      parameters:
        - {name: q, in: query, description: A part of the name, schema: {type: string, maxLength: 100}}
        - {name: only, in: query, schema: {type: string, enum: [registered, guests, banned, organisers]}}
        - {name: invite, in: query, description: Those who registered with this invite, schema: {type: integer}}
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/AdminPlayers"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/players/{id}/name:
    post:
      operationId: renamePlayer
      tags: [admin]
      summary: Rename a player
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewName"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/NewName"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/players/{id}/reset:
    post:
      operationId: newResetLink
      tags: [admin]
      summary: Make a single-use link that sets a player's password
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ResetLink"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/players/{id}/ban:
    post:
      operationId: ban
      tags: [admin]
      summary: Log a player or a guest out for good, and hide their results
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: unban
      tags: [admin]
      summary: Lift a ban
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/players/{id}/organiser:
    post:
      operationId: grantOrganiser
      tags: [admin]
      summary: Make a player an organiser
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: revokeOrganiser
      tags: [admin]
      summary: Take the role from any organiser but the last
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/invites:
    get:
      operationId: listInvites
      tags: [admin]
      summary: The invites, the newest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Invites"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: newInvite
      tags: [admin]
      summary: Make an invite
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/InviteTerms"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Invite"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/invites/{id}:
    delete:
      operationId: revokeInvite
      tags: [admin]
      summary: Stop an invite from working
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/webhooks:
    get:
      operationId: listWebhooks
      tags: [admin]
      summary: The webhooks, each with its latest deliveries
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Webhooks"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: addWebhook
      tags: [admin]
      summary: Add a webhook
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [url]
              properties:
                format: {$ref: "#/components/schemas/WebhookFormat"}
                url: {type: string, description: "Never given back"}
                label: {type: string}
                events: {type: array, items: {$ref: "#/components/schemas/WebhookEvent"}, description: "All, if it is left out"}
      responses:
        "200":
          description: The webhook, with its secret
          content: {application/json: {schema: {$ref: "#/components/schemas/Webhook"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/webhooks/{id}:
    delete:
      operationId: removeWebhook
      tags: [admin]
      summary: Remove a webhook
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/webhooks/{id}/test:
    post:
      operationId: testWebhook
      tags: [admin]
      summary: Have a test message sent. Its outcome comes in the list.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/number"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/health:
    get:
      operationId: clubHealth
      tags: [admin]
      summary: The database, the disk, the last backup, the pools and who is online
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ClubHealth"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/backup:
    post:
      operationId: downloadBackup
      tags: [admin]
      summary: A backup of a SQLite database, for sesame restore
      description: It lacks every deal that is not public yet, the attempts at those, and the signing keys.
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/vnd.sqlite3: {schema: {type: string, format: binary}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/cases:
    get:
      operationId: listCases
      tags: [admin]
      summary: The wins that wait for a ruling, or those that have had one
      security: [{token: []}]
      parameters:
        - {name: only, in: query, schema: {type: string, enum: [waiting, ruled], default: waiting}}
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Cases"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/cases/{id}:
    get:
      operationId: examineCase
      tags: [admin]
      summary: The evidence on any ranked win, by the id of its attempt
      description: It has `replay` and `source_line` only once the organiser's own attempt at the deal has ended, or the race has closed. `reports` is empty for their own win.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Evidence"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/cases/{id}/ruling:
    post:
      operationId: ruleOnCase
      tags: [admin]
      summary: Clears or strikes a ranked win
      description: A later ruling replaces an earlier one. Clearing one's own win is a `conflict` while there is another organiser.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Ruling"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/audit:
    get:
      operationId: auditLog
      tags: [admin]
      summary: Who did what, the newest entry first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/AuditLog"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/daily:
    get:
      operationId: today
      tags: [dailies]
      summary: Today's dailies
      security: [{}, {token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Today"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/daily/{game}:
    get:
      operationId: daily
      tags: [dailies]
      summary: Today's daily of one game
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/game"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Daily"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/daily/{game}/{day}:
    get:
      operationId: dailyOfDay
      tags: [dailies]
      summary: The daily of a day that has begun
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/day"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Daily"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/daily/{game}/{day}/leaderboard:
    get:
      operationId: leaderboard
      tags: [dailies]
      summary: A page of a daily's board
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/day"
        - {name: by, in: query, schema: {$ref: "#/components/schemas/Order"}}
        - {name: only, in: query, schema: {$ref: "#/components/schemas/Only"}}
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Leaderboard"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/daily/{game}/{day}/leaderboard.csv:
    get:
      operationId: leaderboardCSV
      tags: [dailies]
      summary: A daily's whole board, for a spreadsheet
      parameters:
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/day"
        - {name: by, in: query, schema: {$ref: "#/components/schemas/Order"}}
        - {name: only, in: query, schema: {$ref: "#/components/schemas/Only"}}
      responses:
        "200":
          description: OK
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/daily/{game}/{day}/export:
    get:
      operationId: exportDay
      tags: [dailies]
      summary: A closed daily with every attempt, for sesame verify
      parameters:
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/day"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/DayExport"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/archive/{month}:
    get:
      operationId: archive
      tags: [dailies]
      summary: A month's dailies up to today
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/month"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Archive"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/leagues:
    get:
      operationId: myLeagues
      tags: [leagues]
      summary: The caller's leagues, with their place in each
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/MyLeagues"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues:
    post:
      operationId: createLeague
      tags: [leagues]
      summary: Make a league, with the caller as its owner
      security: [{token: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/LeagueDraft"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/League"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}:
    get:
      operationId: league
      tags: [leagues]
      summary: What a league's link leads to
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/League"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: changeLeague
      tags: [leagues]
      summary: Rename a league, open or close it, or hand it over, as its owner
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/LeagueChange"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteLeague
      tags: [leagues]
      summary: Delete a league with its seasons, as its owner
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/rules:
    post:
      operationId: setLeagueRules
      tags: [leagues]
      summary: Change the rules from the next season or from this one, as the owner
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/LeagueRulesChange"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/join:
    post:
      operationId: joinLeague
      tags: [leagues]
      summary: Be a member from today on
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/leave:
    post:
      operationId: leaveLeague
      tags: [leagues]
      summary: Leave, and keep the points of earlier days
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/members:
    get:
      operationId: leagueMembers
      tags: [leagues]
      summary: The members by name, and those who have left with points in this season
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/LeagueMembers"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/members/{name}:
    post:
      operationId: setMemberTeam
      tags: [leagues]
      summary: Choose one's team from today on, or as the owner anybody's
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: name, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TeamChoice"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: removeMember
      tags: [leagues]
      summary: Remove a player with their points in this season, as the owner
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/teams:
    post:
      operationId: addTeam
      tags: [leagues]
      summary: Add a team, as the owner
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TeamName"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/teams/{team}:
    post:
      operationId: renameTeam
      tags: [leagues]
      summary: Rename a team, as the owner
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: team, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/TeamName"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: disbandTeam
      tags: [leagues]
      summary: Disband a team from today on, as the owner
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: team, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/daily/{game}/{day}:
    get:
      operationId: leagueBoard
      tags: [leagues]
      summary: A daily's board among that day's members, with their points
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/day"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/LeagueBoard"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/daily/{game}/{day}/csv:
    get:
      operationId: leagueBoardCSV
      tags: [leagues]
      summary: A league's board of a daily, for a spreadsheet
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/day"
      responses:
        "200":
          description: OK
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/seasons:
    get:
      operationId: leagueHistory
      tags: [leagues]
      summary: The finished seasons and their champions, the latest first and at most ten to a page
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/LeagueHistory"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/seasons/{season}:
    get:
      operationId: leagueTable
      tags: [leagues]
      summary: A season's table
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: season, in: path, required: true, schema: {type: integer, minimum: 1}}
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/LeagueTable"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/leagues/{id}/seasons/{season}/csv:
    get:
      operationId: leagueCSV
      tags: [leagues]
      summary: A season's whole table, with a column for each day
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: season, in: path, required: true, schema: {type: integer, minimum: 1}}
        - {name: of, in: query, schema: {type: string, enum: [players, teams], default: players}}
      responses:
        "200":
          description: OK
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/challenges:
    get:
      operationId: myChallenges
      tags: [challenges]
      summary: The caller's matches, the latest first
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Matches"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/challenges:
    post:
      operationId: createChallenge
      tags: [challenges]
      summary: The challenge to beat one of the caller's ended games, which is made if need be
      security: [{token: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewChallenge"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/challenges/{id}:
    get:
      operationId: challenge
      tags: [challenges]
      summary: What a challenge's link leads to
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/challenges/{id}/accept:
    post:
      operationId: acceptChallenge
      tags: [challenges]
      summary: Be an opponent, whose game is the caller's ranked attempt at the deal, or else their next
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/challenges/{id}/decline:
    post:
      operationId: declineChallenge
      tags: [challenges]
      summary: Step out of a challenge before beginning one's game
      description: Whoever asked for a return match calls it off by this, unless an opponent has begun.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/challenges/{id}/return:
    post:
      operationId: returnChallenge
      tags: [challenges]
      summary: The return match that follows one of the caller's matches, which is made if need be
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ReturnRequest"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/challenge:
    get:
      operationId: attemptChallenge
      tags: [challenges]
      summary: The match that one of the caller's games counts in, if any, and its ghost
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/ChallengeRace"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/players/{name}/rivals:
    get:
      operationId: rivals
      tags: [challenges]
      summary: A player's head-to-head record in their latest 1,000 matches
      security: [{}, {token: []}]
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Rivals"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/standings/{month}:
    get:
      operationId: standings
      tags: [dailies]
      summary: Players by their unassisted wins in a month, then by the total time of those
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/month"
        - {name: game, in: query, description: All games if left out, schema: {$ref: "#/components/schemas/Game"}}
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Standings"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/standings/{month}/csv:
    get:
      operationId: standingsCSV
      tags: [dailies]
      summary: A month's whole standings, for a spreadsheet
      parameters:
        - $ref: "#/components/parameters/month"
        - {name: game, in: query, schema: {$ref: "#/components/schemas/Game"}}
      responses:
        "200":
          description: OK
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/players/{name}:
    get:
      operationId: profile
      tags: [dailies]
      summary: A player's streaks and dailies
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}:
    get:
      operationId: attempt
      tags: [attempts]
      summary: An attempt's result and progress, without a card
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/AttemptDetail"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/splits:
    get:
      operationId: splits
      tags: [attempts]
      summary: When one of the caller's games had 26, 52, 78 and 104 cards home, beside their best times
      description: >-
        The best times come from the caller's last 50 earlier games of the same game that reached 26 cards. Left out are
        assisted, held and struck games, forks, and games at a deal that the caller had played before. A fork that took
        over moves has no times at all.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Splits"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/replay:
    get:
      operationId: replay
      tags: [attempts]
      summary: A finished attempt with all its cards
      description: 401 or 403 while the deal is sealed to the caller, and 409 while the attempt is unfinished.
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/picture:
    get:
      operationId: attemptPicture
      tags: [attempts]
      summary: A picture of a result to share, of 1200 by 630 pixels. It shows no card.
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {image/png: {schema: {type: string, format: binary}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/report:
    post:
      operationId: reportWin
      tags: [attempts]
      summary: Brings somebody else's ranked win before the organisers
      description: It holds nothing. It takes an account, which may report five wins a day. A second report of the same win changes nothing.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewReport"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/rulings:
    get:
      operationId: myRulings
      tags: [attempts]
      summary: The caller's latest held wins, and rulings that they have not dismissed
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Rulings"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/rulings/{id}:
    delete:
      operationId: dismissRuling
      tags: [attempts]
      summary: Dismisses the notice of the ruling on one of the caller's wins
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/review:
    post:
      operationId: review
      tags: [attempts]
      summary: Ask the solver where my resigned game was lost
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/finish:
    get:
      operationId: finish
      tags: [attempts]
      summary: What a game of mine means for my streak, bests and milestones
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Finish"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/attempts/{id}/analysis:
    post:
      operationId: analyse
      tags: [attempts]
      summary: The coach's report on my ended game
      description: >-
        It answers when the report is ready, and the report is then kept. With "Accept: application/x-ndjson" the answer is JSON Lines:
        any number of {"progress":SHARE}, and then {"report":ANALYSIS} or {"problem":{"code","detail"}}.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content:
            application/json: {schema: {$ref: "#/components/schemas/Analysis"}}
            application/x-ndjson: {schema: {type: string}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/me/trend:
    get:
      operationId: trend
      tags: [attempts]
      summary: What the coach's reports on my latest games add up to
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Trend"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/deals/{id}:
    get:
      operationId: sharedDeal
      tags: [attempts]
      summary: What a deal's link leads to
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SharedDeal"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments:
    get:
      operationId: tournaments
      tags: [tournaments]
      summary: The tournaments that are open to the club, and the caller's own
      security: [{}, {token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournaments"}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createTournament
      tags: [tournaments]
      summary: Make a tournament, as its host
      description: The host is not entered until they join. A guest cannot make a listed or a weekly one.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TournamentPlan"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}:
    get:
      operationId: tournament
      tags: [tournaments]
      summary: A tournament with its standings, and the caller's attempt during a round
      security: [{}, {token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/offset"
        - {name: limit, in: query, description: "Of the standings, which are whole without it", schema: {type: integer, minimum: 1, maximum: 200}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/results.csv:
    get:
      operationId: tournamentCSV
      tags: [tournaments]
      summary: The standings for a spreadsheet, with every round that has closed
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/calendar.ics:
    get:
      operationId: tournamentCalendar
      tags: [tournaments]
      summary: An iCalendar file, for a tournament with a set start
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {text/calendar: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/join:
    post:
      operationId: joinTournament
      tags: [tournaments]
      summary: Enter, from the next round that opens
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/leave:
    post:
      operationId: leaveTournament
      tags: [tournaments]
      summary: Play no further round
      description: The caller's results stay, and they may join again.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/start:
    post:
      operationId: startTournament
      tags: [tournaments]
      summary: Start now, as the host
      description: It is refused with `conflict` if nobody has entered.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/pause:
    post:
      operationId: pauseTournament
      tags: [tournaments]
      summary: Hold back the next round for up to an hour, as the host
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/resume:
    post:
      operationId: resumeTournament
      tags: [tournaments]
      summary: Let the next round go ahead, as the host
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/cancel:
    post:
      operationId: cancelTournament
      tags: [tournaments]
      summary: End it now, as the host
      description: The rounds that have closed stand. One that is running does not count.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {keep_weekly: {type: boolean, description: "A weekly one still comes back next week"}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/remove:
    post:
      operationId: removeFromTournament
      tags: [tournaments]
      summary: Take a player and their results out, as the host
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TournamentPlayerChoice"}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/tournaments/{id}/readmit:
    post:
      operationId: readmitToTournament
      tags: [tournaments]
      summary: Undo a removal, as the host
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TournamentPlayerChoice"}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/rooms:
    post:
      operationId: createRoom
      tags: [rooms]
      summary: Make a room, which others join by the socket
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RoomChoice"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/rooms/{id}:
    get:
      operationId: room
      tags: [rooms]
      summary: What a room's link leads to
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/rooms/{id}/results.csv:
    get:
      operationId: roomCSV
      tags: [rooms]
      summary: The board of a room's present or last race, for a spreadsheet
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200":
          description: OK
          content: {text/csv: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/rooms/{id}/start:
    post:
      operationId: startRace
      tags: [rooms]
      summary: Start a race or a rematch, as the host
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RoomChoice"}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/rooms/{id}/end:
    post:
      operationId: endRace
      tags: [rooms]
      summary: End the race, as a host whose own game has ended
      description: While anyone has moved in the last two minutes, only a host who has won unassisted may. Others get `conflict`.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/rooms/{id}/leave:
    post:
      operationId: leaveRoom
      tags: [rooms]
      summary: Leave a room
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: "The token may come as `Sesame-Token: TOKEN` instead, which leaves Authorization to a proxy in front."
    refresh: {type: apiKey, in: cookie, name: sesame_refresh, description: "Or sesame_refresh_ID, where ID stands for the installation"}

  parameters:
    game: {name: game, in: path, required: true, schema: {$ref: "#/components/schemas/Game"}}
    day: {name: day, in: path, required: true, schema: {$ref: "#/components/schemas/Day"}}
    month: {name: month, in: path, required: true, schema: {$ref: "#/components/schemas/Month"}}
    id: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    number: {name: id, in: path, required: true, schema: {type: integer, minimum: 1}}
    offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}

  responses:
    Grant:
      description: Logged in
      headers:
        Set-Cookie: {description: "The refresh cookie, under each of its names", schema: {type: string}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Grant"}}}
    Problem:
      description: Refused or failed
      headers:
        Retry-After: {description: "Seconds to wait, past a rate limit", schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

  schemas:
    Game: {type: string, enum: [lower-48, limited, forty-thieves, lucas, forty-and-eight]}
    Grade: {type: string, enum: [easy, medium, hard, expert]}
    Order: {type: string, enum: [time, moves]}
    Only: {type: string, enum: [first_try, bots], description: "A view of a board: some of its entries, ranked among themselves. Bots are in their own view alone."}
    Day: {type: string, format: date, description: In the club's time zone}
    Month: {type: string, pattern: '^\d{4}-\d\d$'}
    ID: {type: string, pattern: "^[a-z2-7]{16}$"}
    Card: {type: string, pattern: "^[A2-9TJQK][CDHS]$"}
    Line: {type: string, description: Moves separated by spaces, example: d w-f 3-11}
    Seed: {type: string, pattern: "^[0-9a-f]{32}$"}
    SeedHash: {type: string, pattern: "^[0-9a-f]{64}$", description: The SHA-256 of the seed's 16 bytes}
    Password: {type: string, format: password, minLength: 8, maxLength: 256}
    AttemptKind: {type: string, enum: [daily, room, practice]}
    Verdict: {type: string, enum: [winnable, unwinnable, unknown]}

    ErrorCode:
      description: Why something was refused, for programs. api.md and protocol.md give each code's cause.
      type: string
      enum:
        - account_required
        - bad_request
        - busy
        - conflict
        - ended
        - forbidden
        - illegal
        - internal
        - limit
        - name_taken
        - not_found
        - not_playing
        - not_ready
        - not_started
        - out_of_order
        - private
        - rate_limited
        - registration_closed
        - sealed
        - superseded
        - token_expired
        - too_large
        - too_long
        - unauthorized
        - unavailable
        - unfinished
        - unknown_game
        - wrong_day
        - wrong_password

    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {$ref: "#/components/schemas/ErrorCode"}
        detail: {type: string, description: "For people"}

    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [alive, ready, writable]}

    Server:
      allOf: [{$ref: "#/components/schemas/ClubInfo"}]
      type: object
      required: [version, games]
      properties:
        version: {type: string}
        games: {type: array, items: {$ref: "#/components/schemas/Rules"}}

    Registration: {type: string, enum: [open, invite, closed]}

    ClubInfo:
      description: What the club's organisers have chosen
      type: object
      required: [private, registration, sealed_until_close, timezone, dailies]
      properties:
        name: {type: string}
        logo: {type: string, description: "It changes with the picture at /api/v1/club/logo"}
        colour: {type: string, pattern: "^#[0-9a-f]{6}$"}
        notice: {type: string, description: "Plain text. A private club's is not in /server, and reaches its members by the socket."}
        private: {type: boolean, description: "Only registered players may look in"}
        registration: {$ref: "#/components/schemas/Registration"}
        sealed_until_close: {type: boolean, description: "Replays and the solver's line stay sealed until their race closes"}
        timezone: {type: string, description: "Where today ends at midnight"}
        dailies: {type: array, items: {$ref: "#/components/schemas/Game"}, description: "The games that have a daily today, the featured one first"}
        sso:
          description: The club's single sign-on, if it has one
          type: object
          required: [name, required, skip_invite]
          properties:
            name: {type: string, description: "What players call the provider"}
            required: {type: boolean, description: "No password opens an account"}
            skip_invite: {type: boolean, description: "Those who sign on need no invite"}

    SignOnStart:
      type: object
      required: [url]
      properties:
        url: {type: string, description: "Where to send the browser"}

    SignOnAnswer:
      description: The query with which the provider has sent the browser back
      type: object
      required: [state]
      properties:
        state: {type: string}
        code: {type: string}
        iss: {type: string}
        error: {type: string}

    SignOnVisitor:
      type: object
      required: [known, registration]
      properties:
        known: {type: boolean, description: "They have an account, so logging in takes only the state"}
        name: {type: string, description: "What the provider calls them, as a suggestion"}
        name_taken: {type: boolean, description: "Told only to those who need no invite"}
        registration: {$ref: "#/components/schemas/Registration"}

    SignOnChoice:
      type: object
      required: [state]
      properties:
        state: {type: string}
        name: {type: string, description: "Of a new account; with password, of the one to link"}
        password: {type: string, description: "Alone, that of the caller's own account, which is linked"}
        invite: {type: string, description: "For a new account"}
        setup: {type: string, description: "The code of a first-run link, for a new account"}
        reset: {type: string, description: "The code of a reset link, whose account is linked"}

    SignOnLink:
      description: What a provider said of a player when they last signed on
      type: object
      required: [issuer, subject, groups, signed_on_at]
      properties:
        issuer: {type: string}
        subject: {type: string}
        email_domain: {type: string, description: "Of their verified address"}
        groups: {type: array, items: {type: string}}
        signed_on_at: {type: string, format: date-time}

    WaysIn:
      type: object
      required: [has_password, fresh]
      properties:
        has_password: {type: boolean}
        link: {$ref: "#/components/schemas/SignOnLink"}
        fresh: {type: boolean, description: "They have signed on in the last ten minutes, which stands in for a password that they lack"}

    SsoRules:
      type: object
      properties:
        issuer: {type: string, description: "Without one, single sign-on is off"}
        client_id: {type: string}
        name: {type: string, description: "What players call the provider"}
        required: {type: boolean}
        skip_invite: {type: boolean}
        domains: {type: array, items: {type: string}}
        group: {type: string}
        organiser_group: {type: string}
        groups_claim: {type: string}

    SsoChange:
      allOf: [{$ref: "#/components/schemas/SsoRules"}]
      type: object
      properties:
        client_secret: {type: string, description: "It is never given back, and is forgotten when the issuer changes"}

    SsoSettings:
      allOf: [{$ref: "#/components/schemas/SsoRules"}]
      type: object
      required: [return_url, has_secret, flags, counts, mine]
      properties:
        return_url: {type: string, description: "The redirect URI to register with the provider"}
        has_secret: {type: boolean}
        flags: {type: array, items: {type: string}, description: "The fields of SsoChange that a flag has fixed"}
        counts:
          type: object
          required: [players, linked, without_password]
          properties:
            players: {type: integer}
            linked: {type: integer}
            without_password: {type: integer}
        mine: {$ref: "#/components/schemas/WaysIn"}

    ClubSettings:
      allOf: [{$ref: "#/components/schemas/ClubInfo"}]
      type: object
      required: [today, finishing, has_wall_key, embed_sites, flags]
      properties:
        today: {$ref: "#/components/schemas/Day"}
        embed_sites: {type: array, items: {type: string}, description: "The origins that may frame /embed/GAME"}
        finishing: {type: array, items: {$ref: "#/components/schemas/Game"}, description: "Those of dailies that have been dropped, and last until today's end"}
        coming_zone:
          description: A change of zone, and how its first day runs
          type: object
          required: [timezone, from, starts_at, ends_at]
          properties:
            timezone: {type: string}
            from: {$ref: "#/components/schemas/Day"}
            starts_at: {type: string, format: date-time}
            ends_at: {type: string, format: date-time}
        has_wall_key: {type: boolean}
        flags: {type: array, items: {type: string, enum: [games, private, registration, timezone]}, description: "The flags that are set, and so win"}

    ClubChange:
      description: A field that is left out stays as it is, and an empty text removes one
      type: object
      properties:
        name: {type: string, description: "Up to 40 characters"}
        colour: {type: string, example: "#1a6049"}
        notice: {type: string, description: "Up to 500 characters, in up to 8 lines"}
        private: {type: boolean}
        registration: {$ref: "#/components/schemas/Registration"}
        sealed_until_close: {type: boolean}
        dailies: {type: array, items: {$ref: "#/components/schemas/Game"}, description: "At least one, the featured one first"}
        embed_sites: {type: array, items: {type: string}, description: "Up to 20 sites, each by its name or the address of any of its pages"}

    ZoneChange:
      type: object
      required: [timezone]
      properties:
        timezone: {type: string, example: Europe/Oslo}
        from: {allOf: [{$ref: "#/components/schemas/Day"}], description: "The first day that ends in it; tomorrow if left out"}

    WallKey:
      type: object
      required: [key]
      properties:
        key: {type: string}

    Voiding:
      type: object
      properties:
        reason: {type: string, description: "Up to 100 characters, which players are shown"}

    VoidedDay:
      description: A day that breaks no streak, and whose wins count for no month
      type: object
      required: [day, reason]
      properties:
        day: {$ref: "#/components/schemas/Day"}
        reason: {type: string, description: "It may be empty"}

    VoidedDays:
      type: object
      required: [voided]
      properties:
        voided: {type: array, items: {$ref: "#/components/schemas/VoidedDay"}}

    QrText:
      type: object
      required: [text]
      properties:
        text: {type: string, description: "Up to 400 bytes"}

    QrCode:
      type: object
      required: [rows]
      properties:
        rows: {type: array, items: {type: string, pattern: "^[01]+$"}, description: "A square, with its quiet zone. 1 is a dark module."}

    Rules:
      type: object
      required: [id, name, piles, depth, build, passes, aces_home]
      properties:
        id: {$ref: "#/components/schemas/Game"}
        name: {type: string}
        piles: {type: integer}
        depth: {type: integer, description: "Cards dealt to each pile"}
        build: {type: string, enum: [suit, alternating]}
        passes: {type: integer, description: "Through the stock"}
        aces_home: {type: boolean}

    Signup:
      type: object
      required: [name, password]
      properties:
        name: {type: string, description: "Up to 24 characters"}
        password: {$ref: "#/components/schemas/Password"}
        invite: {type: string, description: "The code in an invite link"}

    Login:
      type: object
      required: [name, password]
      properties:
        name: {type: string}
        password: {type: string}

    Link:
      type: object
      description: Exactly one of the three
      properties:
        invite: {type: string, description: "The code in an invite"}
        reset: {type: string, description: "The code in a reset link"}
        setup: {type: string, description: "The code in a first-run link"}

    Setup:
      type: object
      required: [setup]
      properties:
        setup: {type: string, description: "The code in a first-run link"}
        name: {type: string}
        password: {$ref: "#/components/schemas/Password"}

    Reset:
      type: object
      required: [reset, password]
      properties:
        reset: {type: string, description: "The code in a reset link"}
        password: {$ref: "#/components/schemas/Password"}

    PasswordChange:
      type: object
      required: [password]
      properties:
        current: {type: string, description: "A player who has none signs on just before"}
        password: {$ref: "#/components/schemas/Password"}

    Deletion:
      type: object
      properties:
        password: {type: string, description: "A guest needs none, and a player who uses single sign-on signs on just before"}

    Grant:
      type: object
      required: [token, expires_in, name, guest, organiser]
      properties:
        token: {type: string}
        expires_in: {type: integer, description: "Seconds"}
        name: {type: string}
        guest: {type: boolean}
        organiser: {type: boolean, description: "For display. The token does not hold the role, which is looked up at each request."}

    WebhookFormat: {type: string, enum: [json, slack, discord, mattermost]}
    WebhookEvent:
      type: string
      enum: [day.opened, day.closed, leader.changed, win.held, tournament.started, tournament.finished, webhook.test]

    Webhook:
      type: object
      required: [id, format, label, host, events, stopped, deliveries]
      properties:
        id: {type: integer}
        format: {$ref: "#/components/schemas/WebhookFormat"}
        label: {type: string}
        host: {type: string}
        events: {type: array, items: {$ref: "#/components/schemas/WebhookEvent"}}
        stopped: {type: boolean, description: "Its receiver has said that it is gone"}
        secret: {type: string, description: "That signs JSON. Given once, when it is made."}
        deliveries: {type: array, items: {$ref: "#/components/schemas/WebhookDelivery"}, description: "The latest first"}

    WebhookDelivery:
      type: object
      required: [id, event, at, status, tries, outcome]
      properties:
        id: {type: string, description: "As in the header webhook-id"}
        event: {$ref: "#/components/schemas/WebhookEvent"}
        at: {type: string, format: date-time}
        status: {type: string, enum: [pending, delivered, failed, skipped]}
        tries: {type: integer}
        outcome: {type: string, description: "Of the last try, for people"}
        next_try: {type: string, format: date-time}

    Webhooks:
      type: object
      required: [webhooks]
      properties:
        webhooks: {type: array, items: {$ref: "#/components/schemas/Webhook"}}

    Bot:
      type: object
      required: [name, wait_for_me, revoked, banned, created_at]
      properties:
        name: {type: string}
        key: {type: string, description: "Given once, when it is made"}
        wait_for_me: {type: boolean}
        revoked: {type: boolean}
        banned: {type: boolean}
        created_at: {type: string, format: date-time}

    Bots:
      type: object
      required: [bots]
      properties:
        bots: {type: array, items: {$ref: "#/components/schemas/Bot"}}

    AdminPlayer:
      type: object
      required: [id, name, guest, banned, organiser, games, joined_at]
      properties:
        id: {type: integer}
        owner: {type: string, description: "The player whose bot this is"}
        name: {type: string}
        guest: {type: boolean}
        banned: {type: boolean}
        organiser: {type: boolean}
        games: {type: integer}
        joined_at: {type: string, format: date-time}
        played_at: {type: string, format: date-time, description: "Up to a minute behind. Left out if they have never played."}

    AdminPlayers:
      type: object
      required: [total, players]
      properties:
        total: {type: integer}
        players: {type: array, items: {$ref: "#/components/schemas/AdminPlayer"}, description: "Registered players by name, and then guests"}

    NewName:
      type: object
      required: [name]
      properties:
        name: {type: string}

    ResetLink:
      type: object
      required: [code, expires_at]
      properties:
        code: {type: string, description: "The link is /reset#CODE"}
        expires_at: {type: string, format: date-time}

    InviteTerms:
      type: object
      properties:
        label: {type: string, description: "Up to 60 characters, which only organisers see"}
        max_uses: {type: integer, minimum: 1, maximum: 10000, default: 1}
        days: {type: integer, minimum: 1, maximum: 365, default: 14}

    Invite:
      type: object
      required: [id, label, status, uses, max_uses, expires_at]
      properties:
        id: {type: integer}
        code: {type: string, description: "The link is /register?invite=CODE. A single-use invite's is given only when it is made, and a revoked one has none."}
        label: {type: string}
        status: {type: string, enum: [open, used_up, expired, revoked]}
        uses: {type: integer}
        max_uses: {type: integer}
        expires_at: {type: string, format: date-time}

    Invites:
      type: object
      required: [total, invites]
      properties:
        total: {type: integer}
        invites: {type: array, items: {$ref: "#/components/schemas/Invite"}}

    ClubHealth:
      type: object
      required: [now, today, database, database_bytes, writable, online, pools]
      properties:
        now: {type: string, format: date-time}
        today: {$ref: "#/components/schemas/Day"}
        database: {type: string, enum: [sqlite, postgres]}
        database_bytes: {type: integer}
        writable: {type: boolean}
        disk:
          type: object
          description: The one that holds a SQLite file
          required: [free_bytes, total_bytes]
          properties:
            free_bytes: {type: integer}
            total_bytes: {type: integer}
        certificate:
          type: object
          description: Of a server that was started with --domain
          required: [expires_at]
          properties:
            expires_at: {type: string, format: date-time}
            problem: {type: string, description: "What to fix, if it could not be renewed"}
        last_backup_at: {type: string, format: date-time, description: "Of a SQLite file, by download or by sesame backup"}
        online: {type: integer, description: "Players and guests who got a token in the last 15 minutes, from any node"}
        pools:
          type: array
          items:
            type: object
            required: [game, practice, reserve]
            properties:
              game: {$ref: "#/components/schemas/Game"}
              practice: {type: integer}
              reserve: {type: integer}
              last_daily: {$ref: "#/components/schemas/Day"}

    AuditEntry:
      type: object
      required: [id, at, action]
      properties:
        id: {type: integer}
        at: {type: string, format: date-time}
        actor: {type: string, description: "An organiser's name. Left out for the command line."}
        action: {type: string, description: "For people. The actor, the action and the player read as a sentence."}
        player: {type: string}
        detail: {type: string}

    AuditLog:
      type: object
      required: [total, entries]
      properties:
        total: {type: integer}
        entries: {type: array, items: {$ref: "#/components/schemas/AuditEntry"}}

    Entry:
      type: object
      required: [rank, name, attempt, won, assisted, time_ms, moves, home, ended, first_try]
      properties:
        rank: {type: integer}
        bot: {type: boolean, description: "Only on the bots' board"}
        name: {type: string}
        attempt: {$ref: "#/components/schemas/ID"}
        won: {type: boolean}
        assisted: {type: boolean}
        time_ms: {type: integer, format: int64, description: "When home was first reached"}
        moves: {type: integer, description: "Undone ones included"}
        home: {type: integer, description: "The most cards ever home"}
        ended: {type: boolean}
        first_try: {type: boolean, description: "A win with no undo, restart or hint"}

    Attempt:
      type: object
      required: [attempt, kind, game, name, mine, status, started_at, time_ms, moves, home, assisted, first_try, held, struck, late, race_over, race_open]
      properties:
        attempt: {$ref: "#/components/schemas/ID"}
        bot: {type: boolean, description: "Its player is a bot"}
        kind: {$ref: "#/components/schemas/AttemptKind"}
        game: {$ref: "#/components/schemas/Game"}
        name: {type: string}
        mine: {type: boolean}
        pacer: {type: boolean, description: "It is a computer rival's game. Its kind is practice, and its started_at means nothing."}
        day: {$ref: "#/components/schemas/Day"}
        room: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Shown to the racer alone"}
        tournament: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Of which this is a round, whose kind is room. Shown to the racer alone."}
        grade: {$ref: "#/components/schemas/Grade"}
        status: {type: string, enum: [playing, won, resigned]}
        started_at: {type: string, format: date-time}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        home: {type: integer}
        assisted: {type: boolean}
        first_try: {type: boolean, description: "A ranked win with no undo, restart or hint"}
        held: {type: boolean, description: "It waits for an operator's ruling"}
        struck: {type: boolean}
        late: {type: boolean, description: "Play went on after the close, and that part is unranked"}
        race_over: {type: boolean, description: "It was in a room's race, which has ended"}
        race_open: {type: boolean, description: "Its deal is of a daily or a race that has not closed"}

    Hold: {type: string, enum: [held, cleared, struck]}

    Case:
      description: A win in the fair-play queue
      type: object
      required: [attempt, name, game, won_at, time_ms, moves, assisted, waiting, quick, reported]
      properties:
        attempt: {$ref: "#/components/schemas/ID"}
        bot: {type: boolean, description: "Its player is a bot, whose win only a report brings here"}
        name: {type: string}
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        won_at: {type: string, format: date-time}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        assisted: {type: boolean}
        status: {$ref: "#/components/schemas/Hold"}
        waiting: {type: boolean, description: "For a ruling"}
        quick: {type: boolean, description: "It took under 30 seconds"}
        follows: {type: string, enum: [solver, review, pacer, player], description: "Whose line it follows"}
        reported: {type: integer, description: "By how many players"}
        note: {type: string, description: "Of the last ruling"}

    Cases:
      type: object
      required: [total, cases]
      properties:
        total: {type: integer}
        cases: {type: array, items: {$ref: "#/components/schemas/Case"}}

    Evidence:
      allOf: [{$ref: "#/components/schemas/Case"}]
      type: object
      required: [signs, reports]
      properties:
        likeness:
          type: object
          required: [alike, followed]
          properties:
            name: {type: string, description: "Of the pacer, or of the player whose game it was or was shown for"}
            followed: {type: integer, description: "How many cards of the line it follows, from the start"}
            alike: {type: integer, description: "How many of those it dealt with alike"}
        signs:
          type: object
          required: [thoughtless, usual_pause_ms, longest_pause_ms, foresight, ready, ready_by_chance]
          properties:
            thoughtless: {type: boolean, description: "The pauses before its actions are all short, or nearly all alike"}
            usual_pause_ms: {type: integer, format: int64}
            longest_pause_ms: {type: integer, format: int64}
            foresight: {type: boolean, description: "ready is three standard deviations or more above ready_by_chance"}
            ready: {type: integer, description: "Cards of the stock that had a place when first turned"}
            ready_by_chance: {type: integer}
        resigned_by: {type: string, description: "Who resigned the same deal from the same address just before"}
        reports: {type: array, items: {$ref: "#/components/schemas/Report"}}
        replay: {$ref: "#/components/schemas/Replay"}
        source_line: {type: string, description: "The line that it follows"}

    Ruling:
      type: object
      required: [ruling]
      properties:
        ruling: {type: string, enum: [cleared, struck]}
        note: {type: string, maxLength: 300, description: "For the player"}

    Rulings:
      type: object
      required: [rulings]
      properties:
        rulings:
          type: array
          items:
            type: object
            required: [attempt, game, time_ms, status]
            properties:
              attempt: {$ref: "#/components/schemas/ID"}
              game: {$ref: "#/components/schemas/Game"}
              day: {$ref: "#/components/schemas/Day"}
              time_ms: {type: integer, format: int64}
              status: {$ref: "#/components/schemas/Hold"}
              note: {type: string}

    NewReport:
      type: object
      required: [reason]
      properties:
        reason: {type: string, maxLength: 300}

    Report:
      type: object
      required: [attempt, reporter, at, reason]
      properties:
        attempt: {$ref: "#/components/schemas/ID"}
        reporter: {type: string}
        at: {type: string, format: date-time}
        reason: {type: string}

    Attempts:
      type: object
      required: [attempts]
      properties:
        attempts: {type: array, items: {$ref: "#/components/schemas/Attempt"}}

    Medal:
      type: string
      enum: [gold, silver, bronze]

    Pacer:
      description: A computer rival's result on a deal
      type: object
      required: [attempt, name, medal, level, won, time_ms, end_ms, moves, home, restarted]
      properties:
        attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "For /attempts/{id} and its replay"}
        name: {type: string}
        medal: {allOf: [{$ref: "#/components/schemas/Medal"}], description: "For beating it"}
        level: {type: integer, minimum: 1, maximum: 5}
        won: {type: boolean}
        time_ms: {type: integer, format: int64, description: "When it first had its most cards home"}
        end_ms: {type: integer, format: int64, description: "When it won or resigned"}
        moves: {type: integer}
        home: {type: integer}
        restarted: {type: boolean, description: "It lost blind, restarted, and played the solver's line. Only a daily's Gold does."}

    Pacing:
      type: object
      required: [pacers]
      properties:
        pacers: {type: array, items: {$ref: "#/components/schemas/Pacer"}, description: "Gold first. Empty for a shuffle that is not proved, and for a moment after an upgrade."}
        medal: {allOf: [{$ref: "#/components/schemas/Medal"}], description: "What this attempt, or the caller's at this daily, has earned"}

    AttemptDetail:
      allOf: [{$ref: "#/components/schemas/Attempt"}, {$ref: "#/components/schemas/Pacing"}]
      type: object
      required: [progress, elapsed_ms]
      properties:
        elapsed_ms: {type: integer, format: int64, description: "The clock at the last action"}
        head_start: {type: boolean, description: "It is a fork that took over moves, and so earns no medal"}
        par: {type: integer, description: "The length of the solver's line"}
        progress: {type: array, items: {type: array, minItems: 2, maxItems: 2, items: {type: integer, format: int64}}, description: "Pairs of milliseconds and cards home, at each change"}
        standing: {$ref: "#/components/schemas/Standing"}

    Splits:
      type: object
      required: [splits]
      properties:
        splits: {type: array, items: {$ref: "#/components/schemas/Split"}}
        head_start: {type: boolean, description: "The game took over moves from another, and so is not timed"}

    Split:
      type: object
      required: [home]
      properties:
        home: {type: integer, description: "The cards home that are timed"}
        time_ms: {type: integer, format: int64, description: "When the game first had that many, if it has"}
        best_ms: {type: integer, format: int64, description: "The soonest that an earlier game had, if any did"}

    Standing:
      description: How an attempt on a board compares, by time
      type: object
      required: [rank, total, percentile, histogram]
      properties:
        rank: {type: integer}
        total: {type: integer}
        percentile: {type: integer, description: "The share of the others who rank below"}
        winner: {$ref: "#/components/schemas/Entry"}
        histogram: {$ref: "#/components/schemas/Histogram"}

    Histogram:
      description: Unassisted wins by time. The last bin has no upper end.
      type: object
      required: [from_ms, step_ms, counts]
      properties:
        from_ms: {type: integer, format: int64}
        step_ms: {type: integer, format: int64}
        counts: {type: array, items: {type: integer}}

    Deal:
      type: object
      required: [game, piles, stock]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        piles: {type: array, items: {type: array, items: {$ref: "#/components/schemas/Card"}}, description: "From bottom to top"}
        stock: {type: array, items: {$ref: "#/components/schemas/Card"}, description: "In the order drawn"}

    Action:
      type: object
      required: [at_ms, move]
      properties:
        at_ms: {type: integer, format: int64}
        move: {type: string, description: "As the socket takes it, or hint where the solver was asked"}

    Replay:
      allOf: [{$ref: "#/components/schemas/Attempt"}]
      type: object
      required: [rules, deal, line, actions]
      properties:
        rules: {$ref: "#/components/schemas/Rules"}
        deal: {$ref: "#/components/schemas/Deal"}
        deal_id: {allOf: [{$ref: "#/components/schemas/ID"}], description: "To practise the deal by, once it is not sealed"}
        line: {allOf: [{$ref: "#/components/schemas/Line"}], description: "The moves that stand"}
        actions: {type: array, items: {$ref: "#/components/schemas/Action"}}
        par_line: {allOf: [{$ref: "#/components/schemas/Line"}], description: "The solver's win"}

    Review:
      type: object
      required: [last, next, line]
      properties:
        last: {type: integer, description: "The solver still wins after this many moves of the replay's line, or -1"}
        next: {allOf: [{$ref: "#/components/schemas/Verdict"}], description: "The verdict one move later"}
        line: {allOf: [{$ref: "#/components/schemas/Line"}], description: "Wins from there"}
        cause: {type: string, description: "If `next` is `unwinnable` and the proof has a short reason: that, in a sentence"}

    Analysis:
      description: >-
        The coach's view of the line that stands. A chance is how often the strongest blind player would win, knowing only the cards
        seen so far. The first turn's chance, plus luck, less cost and unexplained, is the last turn's.
      type: object
      required: [turns, mistakes, cost, luck, unexplained, undone, restarts, assisted, repeat, time]
      properties:
        turns: {type: array, items: {$ref: "#/components/schemas/AnalysedTurn"}, description: "They start after the moves that a fork inherited. The last has no moves, and is where the game ended."}
        mistakes: {type: array, maxItems: 3, items: {$ref: "#/components/schemas/Mistake"}, description: "The costliest first"}
        cost: {type: number, description: "Of all turns"}
        luck: {type: number, description: "Of all turns"}
        unexplained: {type: number, description: "Lost in an endgame that is unsettled at its start, so that either the cards or the moves may be to blame"}
        accuracy: {type: number, minimum: 0, maximum: 1, description: "The share of turns that cost under 0.02, among the settled ones played blind with a choice and a chance of 0.05 or more. Absent if there are fewer than five."}
        undone: {type: integer, description: "Moves that an undo or a restart took back. They are not judged."}
        restarts: {type: integer}
        assisted: {type: boolean}
        repeat: {type: boolean, description: "The player had played this deal before"}
        time:
          description: Where the time went. The parts add up to the clock at the game's last action.
          type: object
          required: [choosing_ms, forced_ms, endgame_ms, undone_ms, resigning_ms]
          properties:
            choosing_ms: {type: integer, description: "Turns in which a card could move, while the stock was hidden"}
            forced_ms: {type: integer, description: "Turns in which none could"}
            endgame_ms: {type: integer, description: "Once every card had been seen"}
            undone_ms: {type: integer, description: "Moves that were taken back"}
            resigning_ms: {type: integer, description: "After the last move"}

    AnalysedTurn:
      description: The moves up to and including a draw or a redeal, or to the end of the line
      type: object
      required: [at, chance, cost, luck, forced, hidden, unsettled, ms]
      properties:
        at: {type: integer, description: "Moves of the replay's line before it"}
        chance: {type: number, minimum: 0, maximum: 1, description: "Before it"}
        cost: {type: number, description: "The chance that its moves gave up. It is below 0 if they beat the coach's."}
        luck: {type: number, description: "The chance that its draw then added"}
        forced: {type: boolean, description: "No card could move"}
        hidden: {type: boolean, description: "The order of the stock was still unknown"}
        unsettled: {type: boolean, description: "Every card had been seen, and the search found neither a win nor a proof of a loss. The chance then only keeps the totals: do not show it."}
        ms: {type: integer, description: "Spent on its moves"}

    Mistake:
      description: A costly turn, from the move at which it went wrong
      type: object
      required: [turn, at, played, better, kind, reason]
      properties:
        turn: {type: integer, description: "Its index in turns"}
        at: {type: integer, description: "Moves of the replay's line before played. Fork there to try again."}
        played: {$ref: "#/components/schemas/Line"}
        better: {$ref: "#/components/schemas/Line"}
        kind: {$ref: "#/components/schemas/MistakeKind"}
        reason: {type: string, description: "One sentence"}
        doubt: {type: string, description: "One sentence, if the coach is unsure"}

    MistakeKind:
      type: string
      enum: [waste, space, buried, hasty, place, missed, landing, endgame, other]

    Trend:
      description: It covers my 30 latest analysed games, but for those that were assisted, forked, repeats of a deal or too short to have an accuracy.
      type: object
      required: [games, mistakes]
      properties:
        games:
          description: The earliest first
          type: array
          items:
            type: object
            required: [attempt, game, started_at, accuracy]
            properties:
              attempt: {$ref: "#/components/schemas/ID"}
              game: {$ref: "#/components/schemas/Game"}
              started_at: {type: string, format: date-time}
              accuracy: {type: number}
        mistakes:
          description: Those of which the coach is sure, by kind, the commonest first
          type: array
          items:
            type: object
            required: [kind, count, attempt]
            properties:
              kind: {$ref: "#/components/schemas/MistakeKind"}
              count: {type: integer}
              attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "The latest game that has one"}

    SharedDeal:
      type: object
      required: [deal, game, winnable]
      properties:
        deal: {$ref: "#/components/schemas/ID"}
        game: {$ref: "#/components/schemas/Game"}
        grade: {$ref: "#/components/schemas/Grade"}
        day: {$ref: "#/components/schemas/Day"}
        winnable: {type: boolean, description: "It has been proved so"}

    ListedDaily:
      type: object
      required: [game, day, grade, closed]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        grade: {$ref: "#/components/schemas/Grade"}
        closed: {type: boolean}
        deal: {allOf: [{$ref: "#/components/schemas/ID"}], description: "To practise it by, once closed"}
        mine: {$ref: "#/components/schemas/Attempt"}

    Daily:
      allOf: [{$ref: "#/components/schemas/ListedDaily"}, {$ref: "#/components/schemas/Pacing"}]
      type: object
      required: [par, seed_hash, ends_at, closes_at, total, finishers, playing]
      properties:
        par: {type: integer}
        seed_hash: {$ref: "#/components/schemas/SeedHash"}
        seed: {allOf: [{$ref: "#/components/schemas/Seed"}], description: "Once closed"}
        ends_at: {type: string, format: date-time}
        closes_at: {type: string, format: date-time}
        total: {type: integer}
        finishers: {type: integer}
        playing: {type: integer}
        winner: {$ref: "#/components/schemas/Entry"}
        my_rank: {type: integer, description: "By time"}
        bot_went_first: {type: boolean, description: "A bot of the caller's has started and the caller has not, so their game will be assisted"}
        voided: {$ref: "#/components/schemas/VoidedDay"}

    Today:
      type: object
      required: [day, now, next_at, dailies]
      properties:
        day: {$ref: "#/components/schemas/Day"}
        now: {type: string, format: date-time}
        next_at: {type: string, format: date-time}
        dailies: {type: array, items: {$ref: "#/components/schemas/Daily"}, description: "One that is still being proved is left out"}

    Archive:
      type: object
      required: [month, dailies, voided]
      properties:
        voided: {type: array, items: {$ref: "#/components/schemas/VoidedDay"}}
        month: {$ref: "#/components/schemas/Month"}
        dailies: {type: array, items: {$ref: "#/components/schemas/ListedDaily"}}

    Leaderboard:
      type: object
      required: [game, day, by, offset, total, finishers, closed, entries]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        by: {$ref: "#/components/schemas/Order"}
        only: {$ref: "#/components/schemas/Only"}
        offset: {type: integer}
        total: {type: integer}
        finishers: {type: integer}
        closed: {type: boolean}
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        me: {$ref: "#/components/schemas/Entry"}
        around: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "The caller's entry among its neighbours"}

    LeagueRules:
      type: object
      required: [games, weekdays, weeks, best_days, team_best]
      properties:
        games: {type: array, items: {$ref: "#/components/schemas/Game"}}
        weekdays: {type: array, items: {type: integer, minimum: 1, maximum: 7}, description: "The days that count, from 1 for Monday"}
        weeks: {type: integer, minimum: 1, maximum: 13}
        best_days: {type: integer, description: "So many of a player's or a team's days count; 0 for all"}
        team_best: {type: integer, description: "So many of a team's members count each day"}

    SomeLeagueRules:
      description: Any fields of LeagueRules. The others stay as they are. A new league counts every day of the featured game for 4 weeks, and the best 3 of a team.
      type: object
      properties:
        games: {type: array, items: {$ref: "#/components/schemas/Game"}}
        weekdays: {type: array, items: {type: integer, minimum: 1, maximum: 7}}
        weeks: {type: integer, minimum: 1, maximum: 13}
        best_days: {type: integer}
        team_best: {type: integer}

    LeagueDraft:
      allOf:
        - $ref: "#/components/schemas/SomeLeagueRules"
        - type: object
          required: [name]
          properties:
            name: {type: string}
            starts_on: {allOf: [{$ref: "#/components/schemas/Day"}], description: "From today, the default, to 31 days ahead"}

    LeagueRulesChange:
      allOf:
        - $ref: "#/components/schemas/SomeLeagueRules"
        - type: object
          properties:
            this_season: {type: boolean, description: "Count the present season again by these rules"}

    LeagueChange:
      type: object
      properties:
        name: {type: string}
        open: {type: boolean}
        owner: {type: string, description: "A member's name"}

    TeamName:
      type: object
      required: [name]
      properties:
        name: {type: string}

    TeamChoice:
      type: object
      required: [team]
      properties:
        team: {type: string, description: "A team's id, or empty for none"}

    LeagueSeason:
      type: object
      required: [number, first_day, last_day, phase, rules]
      properties:
        number: {type: integer}
        first_day: {$ref: "#/components/schemas/Day"}
        last_day: {$ref: "#/components/schemas/Day"}
        phase: {type: string, enum: [upcoming, running, finished], description: "It is finished once its last day has closed"}
        rules: {$ref: "#/components/schemas/LeagueRules"}

    LeagueTeam:
      type: object
      required: [team, name]
      properties:
        team: {$ref: "#/components/schemas/ID"}
        name: {type: string}

    LeagueMembership:
      type: object
      required: [owner]
      properties:
        owner: {type: boolean}
        team: {$ref: "#/components/schemas/ID"}

    League:
      type: object
      required: [league, name, owner, open, members, today, season, teams]
      properties:
        league: {$ref: "#/components/schemas/ID"}
        name: {type: string}
        owner: {type: string}
        open: {type: boolean, description: "To new members"}
        members: {type: integer}
        today: {$ref: "#/components/schemas/Day"}
        season: {$ref: "#/components/schemas/LeagueSeason"}
        next_rules: {allOf: [{$ref: "#/components/schemas/LeagueRules"}], description: "If the owner has set any for the next season"}
        teams: {type: array, items: {$ref: "#/components/schemas/LeagueTeam"}}
        me: {allOf: [{$ref: "#/components/schemas/LeagueMembership"}], description: "If the caller is a member"}

    ListedLeague:
      type: object
      required: [league, name, season, members, rank, points]
      properties:
        league: {$ref: "#/components/schemas/ID"}
        name: {type: string}
        season: {$ref: "#/components/schemas/LeagueSeason"}
        members: {type: integer}
        rank: {type: integer}
        points: {type: integer}

    MyLeagues:
      type: object
      required: [leagues]
      properties:
        leagues: {type: array, items: {$ref: "#/components/schemas/ListedLeague"}}

    LeagueMember:
      type: object
      required: [name, left]
      properties:
        name: {type: string}
        team: {$ref: "#/components/schemas/ID"}
        left: {type: boolean}

    LeagueMembers:
      type: object
      required: [total, entries]
      properties:
        total: {type: integer}
        entries: {type: array, items: {$ref: "#/components/schemas/LeagueMember"}}

    LeagueEntry:
      allOf:
        - $ref: "#/components/schemas/Entry"
        - type: object
          required: [points]
          properties:
            points: {type: integer}

    LeagueBoard:
      type: object
      required: [game, day, closed, counts, members, total, entries]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        closed: {type: boolean}
        counts: {type: boolean, description: "It gives points: the game and the day are the season's, and the day is not voided"}
        members: {type: integer, description: "On that day"}
        total: {type: integer}
        entries: {type: array, items: {$ref: "#/components/schemas/LeagueEntry"}}
        me: {$ref: "#/components/schemas/LeagueEntry"}

    LeagueRow:
      type: object
      required: [rank, name, points, wins, time_ms, played, latest, left]
      properties:
        rank: {type: integer, description: "Equal rows share one"}
        name: {type: string}
        points: {type: integer}
        wins: {type: integer, description: "Unassisted ones, on the days that are counted"}
        time_ms: {type: integer, format: int64, description: "Of those wins together"}
        played: {type: integer, description: "Days with a result"}
        latest: {type: integer, description: "The points of the table's last day"}
        team: {type: string, description: "The name of a player's team"}
        left: {type: boolean, description: "The player has left, or the team is disbanded"}

    MyLeagueRow:
      allOf:
        - $ref: "#/components/schemas/LeagueRow"
        - type: object
          required: [days]
          properties:
            days: {type: array, items: {type: integer}, description: "The points of each of the table's days"}

    LeagueTable:
      allOf:
        - $ref: "#/components/schemas/LeagueSeason"
        - type: object
          required: [days, voided, total, entries, teams]
          properties:
            days: {type: array, items: {$ref: "#/components/schemas/Day"}, description: "That count, so far"}
            voided: {type: array, items: {type: object, required: [day, reason], properties: {day: {$ref: "#/components/schemas/Day"}, reason: {type: string}}}}
            total: {type: integer}
            entries: {type: array, items: {$ref: "#/components/schemas/LeagueRow"}}
            teams: {type: array, items: {$ref: "#/components/schemas/LeagueRow"}}
            me: {$ref: "#/components/schemas/MyLeagueRow"}

    FinishedSeason:
      allOf:
        - $ref: "#/components/schemas/LeagueSeason"
        - type: object
          required: [champions, team_champions]
          properties:
            champions: {type: array, items: {$ref: "#/components/schemas/LeagueRow"}, description: "None if nobody played, and up to ten after a tie"}
            team_champions: {type: array, items: {$ref: "#/components/schemas/LeagueRow"}}

    LeagueHistory:
      type: object
      required: [total, entries]
      properties:
        total: {type: integer}
        entries: {type: array, items: {$ref: "#/components/schemas/FinishedSeason"}}

    NewChallenge:
      type: object
      required: [attempt]
      properties:
        attempt: {$ref: "#/components/schemas/ID"}

    ReturnRequest:
      type: object
      required: [match]
      properties:
        match: {$ref: "#/components/schemas/ID"}

    ChallengeResult:
      type: object
      required: [status, over, time_ms, moves, home, assisted, held, struck]
      properties:
        status: {type: string, enum: [playing, won, resigned]}
        over: {type: boolean, description: "It has ended, or began 24 hours ago, so no later move counts"}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        home: {type: integer}
        assisted: {type: boolean, description: "By the solver, or by beginning part-way through another game"}
        held: {type: boolean}
        struck: {type: boolean}

    ChallengeSide:
      type: object
      required: [name, guest, mine, practised]
      properties:
        name: {type: string}
        guest: {type: boolean}
        mine: {type: boolean}
        practised: {type: boolean, description: "They had played the deal before this game"}
        result: {allOf: [{$ref: "#/components/schemas/ChallengeResult"}], description: "Once they have begun"}
        attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Another player's is shown once the caller's own game is over"}

    Match:
      type: object
      required: [match, challenge, game, challenger, opponent, outcome]
      properties:
        match: {$ref: "#/components/schemas/ID"}
        challenge: {$ref: "#/components/schemas/ID"}
        game: {$ref: "#/components/schemas/Game"}
        challenger: {$ref: "#/components/schemas/ChallengeSide"}
        opponent: {$ref: "#/components/schemas/ChallengeSide"}
        outcome: {type: string, enum: [waiting, challenger, opponent, draw, uncounted], description: "It is uncounted while a win in it is held or struck"}
        return: {allOf: [{$ref: "#/components/schemas/ID"}], description: "The return match's challenge, shown to its two players"}

    Matches:
      type: object
      required: [matches]
      properties:
        matches: {type: array, items: {$ref: "#/components/schemas/Match"}}

    Challenge:
      type: object
      required: [challenge, game, daily, return, challenger, played, matches]
      properties:
        challenge: {$ref: "#/components/schemas/ID"}
        game: {$ref: "#/components/schemas/Game"}
        grade: {$ref: "#/components/schemas/Grade"}
        day: {$ref: "#/components/schemas/Day"}
        deal: {allOf: [{$ref: "#/components/schemas/ID"}], description: "To play it by; absent while it is sealed"}
        daily: {type: boolean, description: "It is today's daily, and is played as that"}
        return: {type: boolean, description: "It is a return match"}
        challenger: {$ref: "#/components/schemas/ChallengeSide"}
        played: {type: boolean, description: "The caller has begun the game that counts, or that would if they accepted"}
        matches: {type: array, items: {$ref: "#/components/schemas/Match"}}

    ChallengeRace:
      type: object
      properties:
        match: {$ref: "#/components/schemas/Match"}
        ghost: {type: array, items: {type: array, items: {type: integer, format: int64}}, description: "The other player's game, once it has ended: pairs of a time and the cards home from then on"}

    Rival:
      type: object
      required: [name, guest, mine, won, drawn, lost]
      properties:
        name: {type: string}
        guest: {type: boolean}
        mine: {type: boolean, description: "The rival is the caller"}
        won: {type: integer}
        drawn: {type: integer}
        lost: {type: integer}

    Rivals:
      type: object
      required: [rivals]
      properties:
        rivals: {type: array, items: {$ref: "#/components/schemas/Rival"}, description: "The caller first, and then those met most, up to 20"}

    MonthEntry:
      type: object
      required: [rank, name, wins, time_ms]
      properties:
        rank: {type: integer}
        name: {type: string}
        wins: {type: integer}
        time_ms: {type: integer, format: int64}

    Standings:
      type: object
      required: [month, total, entries, recount_in_ms, voided]
      properties:
        voided: {type: array, items: {$ref: "#/components/schemas/VoidedDay"}}
        month: {$ref: "#/components/schemas/Month"}
        total: {type: integer}
        entries: {type: array, items: {$ref: "#/components/schemas/MonthEntry"}}
        me: {$ref: "#/components/schemas/MonthEntry"}
        recount_in_ms: {type: integer, format: int64, description: "0, unless results have changed since a big table was counted: then ask again after this long"}

    Streak:
      type: object
      required: [current, best]
      properties:
        current: {type: integer}
        best: {type: integer}

    StreakToday:
      allOf: [{$ref: "#/components/schemas/Streak"}]
      type: object
      required: [at_stake, week]
      properties:
        at_stake: {type: integer, description: "The length of the run that a win today would add to. It is 0 once today is won, and on a voided day."}
        week:
          description: Seven days, of which today is the last
          type: array
          items:
            type: object
            required: [day, mark]
            properties:
              day: {$ref: "#/components/schemas/Day"}
              mark: {type: string, enum: [won, voided, played, missed], description: "The first of these that is true"}

    Milestone:
      type: object
      required: [id, have, need]
      properties:
        id: {type: string, enum: [first_win, streak_3, first_try, hard_win, streak_7, all_games, gold, streak_30, wins_100]}
        have: {type: integer}
        need: {type: integer}
        attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "The win that reached it"}

    DailyPlace:
      description: The caller's entry on a daily's board, by time
      type: object
      required: [game, day, total, entry]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        total: {type: integer}
        entry: {$ref: "#/components/schemas/Entry"}

    Overtake:
      description: Those who have passed the caller's ended game, on a board that is still open
      allOf: [{$ref: "#/components/schemas/DailyPlace"}]
      type: object
      required: [count, names]
      properties:
        count: {type: integer}
        names: {type: array, maxItems: 3, items: {type: string}, description: "The nearest first"}

    Career:
      type: object
      required: [streak, milestones, places, overtakes]
      properties:
        streak: {$ref: "#/components/schemas/StreakToday"}
        milestones: {type: array, items: {$ref: "#/components/schemas/Milestone"}, description: "All of them, roughly from the easiest"}
        places: {type: array, items: {$ref: "#/components/schemas/DailyPlace"}, description: "The final ones, of the last closed day that the caller played"}
        overtakes: {type: array, items: {$ref: "#/components/schemas/Overtake"}}

    Home:
      description: Each part but the career is the answer of its own route. A caller without a token gets only the tournaments.
      type: object
      required: [tournaments]
      properties:
        tournaments: {$ref: "#/components/schemas/Tournaments"}
        career: {$ref: "#/components/schemas/Career"}
        attempts: {$ref: "#/components/schemas/Attempts"}
        challenges: {$ref: "#/components/schemas/Matches"}
        leagues: {$ref: "#/components/schemas/MyLeagues"}
        rulings: {$ref: "#/components/schemas/Rulings"}

    Finish:
      description: As things stand now. A win is unaided if it had no hint, was no fork, and was its player's first game at that deal.
      type: object
      required: [game, challenge, streak, streak_grew, personal_best, milestones, rivals, coach_busy]
      properties:
        game: {$ref: "#/components/schemas/AttemptDetail"}
        challenge: {$ref: "#/components/schemas/ChallengeRace"}
        streak: {$ref: "#/components/schemas/StreakToday"}
        streak_grew: {type: boolean, description: "It is the caller's first daily win of today"}
        personal_best: {type: boolean, description: "It is the caller's fastest unaided win of its game"}
        other_best_ms: {type: integer, format: int64, description: "The fastest of their other such wins"}
        milestones: {type: array, items: {$ref: "#/components/schemas/Milestone"}, description: "Those that it reached"}
        rivals:
          description: The best other person on its board, and the deal's pacers
          type: array
          items:
            type: object
            required: [name, progress]
            properties:
              name: {type: string}
              medal: {allOf: [{$ref: "#/components/schemas/Medal"}], description: "A pacer's"}
              rank: {type: integer, description: "A person's"}
              progress: {type: array, items: {type: array, minItems: 2, maxItems: 2, items: {type: integer, format: int64}}, description: "Pairs of milliseconds and cards home"}
        next_daily: {allOf: [{$ref: "#/components/schemas/Game"}], description: "One of today's dailies that the caller has not ended"}
        coach_busy: {type: boolean, description: "So many are playing that a page should ask for the coach's report only when its player does"}

    GameRecord:
      type: object
      required: [game, played, won, streak]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        played: {type: integer}
        won: {type: integer}
        streak: {$ref: "#/components/schemas/Streak"}
        best_time_ms: {type: integer, format: int64, description: "Of unassisted wins"}
        best_moves: {type: integer, description: "Of unassisted wins"}

    DayResult:
      type: object
      required: [day, game, attempt, won, ended, assisted, time_ms, moves, home]
      properties:
        ended: {type: boolean, description: "It was won or resigned before the close"}
        day: {$ref: "#/components/schemas/Day"}
        game: {$ref: "#/components/schemas/Game"}
        attempt: {$ref: "#/components/schemas/ID"}
        won: {type: boolean}
        assisted: {type: boolean}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        home: {type: integer}
        medal: {$ref: "#/components/schemas/Medal"}

    Profile:
      type: object
      required: [name, joined_at, streak, games, days]
      properties:
        name: {type: string}
        owner: {type: string, description: "The player whose bot this is. A bot has no streaks."}
        joined_at: {type: string, format: date-time}
        streak: {$ref: "#/components/schemas/Streak"}
        games: {type: array, items: {$ref: "#/components/schemas/GameRecord"}}
        days: {type: array, items: {$ref: "#/components/schemas/DayResult"}, description: "The latest first"}

    DayEntry:
      allOf: [{$ref: "#/components/schemas/Entry"}]
      type: object
      required: [started_ms, line, actions]
      properties:
        started_ms: {type: integer, format: int64, description: "Unix milliseconds"}
        line: {$ref: "#/components/schemas/Line"}
        actions: {type: array, items: {$ref: "#/components/schemas/Action"}}

    DayExport:
      type: object
      required: [format, game, day, seed, seed_hash, deal, entries]
      properties:
        format: {type: string, enum: [sesame-day/1]}
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        seed: {$ref: "#/components/schemas/Seed"}
        seed_hash: {$ref: "#/components/schemas/SeedHash"}
        deal: {$ref: "#/components/schemas/Deal"}
        entries: {type: array, items: {$ref: "#/components/schemas/DayEntry"}, description: "By time"}

    AccountExport:
      type: object
      required: [format, name, guest, organiser, joined_at, leagues, matches, reports, tournaments, attempts]
      properties:
        format: {type: string, enum: [sesame-account/1]}
        sso: {type: array, items: {$ref: "#/components/schemas/SignOnLink"}}
        bots: {type: array, items: {$ref: "#/components/schemas/Bot"}}
        name: {type: string}
        guest: {type: boolean}
        organiser: {type: boolean}
        joined_at: {type: string, format: date-time}
        leagues: {type: array, items: {$ref: "#/components/schemas/ListedLeague"}}
        matches: {type: array, items: {$ref: "#/components/schemas/Match"}, description: "In challenges: the latest 1,000"}
        reports: {type: array, items: {$ref: "#/components/schemas/Report"}, description: "Those that the account has made"}
        tournaments: {type: array, items: {$ref: "#/components/schemas/TournamentSummary"}, description: "Hosted or entered: the latest 1,000"}
        attempts: {type: array, items: {anyOf: [{allOf: [{$ref: "#/components/schemas/Replay"}], type: object, properties: {analysis: {$ref: "#/components/schemas/Analysis"}}}, {$ref: "#/components/schemas/Attempt"}]}, description: "A replay for each finished game whose deal is not sealed, with the coach's report if it has one"}

    TournamentPlan:
      type: object
      required: [name, games]
      properties:
        name: {type: string, description: "Up to 60 characters"}
        games: {type: array, minItems: 1, maxItems: 20, items: {$ref: "#/components/schemas/Game"}, description: "One for each round"}
        grades: {type: array, items: {type: string, enum: ["", easy, medium, hard, expert]}, description: "One for each round. An empty one stands for any."}
        round_seconds: {type: integer, minimum: 1, maximum: 7200, default: 900}
        pause_seconds: {type: integer, minimum: 0, maximum: 3600, default: 60, description: "A countdown of five seconds follows it"}
        starts_at: {type: string, format: date-time, description: "Up to a year ahead. Without it, the host starts it."}
        weekly: {type: boolean, description: "It needs starts_at"}
        timezone: {type: string, description: "Whose clocks a weekly one follows, such as Europe/Oslo. The club's by default."}
        listed: {type: boolean, description: "Open to the club, and not only to those who have its link"}
        pacers: {type: boolean, description: "Pacers bring a field of fewer than four up to four"}

    TournamentPlayerChoice:
      type: object
      required: [player]
      properties:
        player: {type: integer, description: "From their line in the standings"}

    Tournaments:
      type: object
      required: [coming, past]
      properties:
        coming: {type: array, items: {$ref: "#/components/schemas/TournamentSummary"}, description: "Up to 50 unfinished ones: the caller's own, then the soonest"}
        past: {type: array, items: {$ref: "#/components/schemas/TournamentSummary"}, description: "The latest 50"}

    TournamentSummary:
      type: object
      required: [tournament, name, phase, round, round_count, players, listed, weekly, entered]
      properties:
        tournament: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Whoever has it may enter"}
        name: {type: string}
        host: {type: string, description: "The host's name, unless they are deleted or banned"}
        phase: {type: string, enum: [lobby, countdown, racing, pause, finished]}
        round: {type: integer, description: "From 1, and 0 in the lobby. In a pause and at the end, the last that counts."}
        round_count: {type: integer, description: "As planned"}
        players: {type: integer, description: "Who are entered now"}
        listed: {type: boolean}
        starts_at: {type: string, format: date-time}
        began_at: {type: string, format: date-time, description: "When the first round opened"}
        weekly: {type: boolean}
        ending: {type: string, enum: [completed, cancelled, deserted], description: "Once finished. Deserted means that nobody was entered, or that nobody opened a game in three rounds in a row."}
        entered: {type: boolean, description: "The caller is dealt into its rounds"}

    Tournament:
      description: A tournament as one caller sees it
      type: object
      allOf: [{$ref: "#/components/schemas/TournamentSummary"}]
      required: [rounds, round_seconds, pause_seconds, pacers, paused, total, standings, racers, entries, hosting, removed]
      properties:
        rounds:
          type: array
          items:
            type: object
            required: [game]
            properties:
              game: {$ref: "#/components/schemas/Game"}
              grade: {$ref: "#/components/schemas/Grade"}
        round_seconds: {type: integer}
        pause_seconds: {type: integer}
        pacers: {type: boolean, description: "They may fill a thin field"}
        paused: {type: boolean, description: "The host is holding back the next round"}
        waiting_for: {type: string, enum: [deal, players], description: "What a round that is due lacks: a proved deal, or anyone to play it"}
        starts_in_ms: {type: integer, format: int64, description: "Until the next round's cards are shown, if that is known"}
        ends_in_ms: {type: integer, format: int64, description: "While racing, until the round's time is up"}
        next: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Once finished, the coming week's"}
        total: {type: integer, description: "Lines in the whole standings"}
        standings: {type: array, items: {$ref: "#/components/schemas/TournamentStanding"}, description: "After the rounds that have closed"}
        racers: {type: integer, description: "While racing, how many entries there are in all"}
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "While racing, the round's board by time"}
        hosting: {type: boolean, description: "The caller may start, pause, remove and cancel"}
        removed: {type: boolean, description: "The host has removed the caller"}
        removed_players: {type: array, items: {$ref: "#/components/schemas/TournamentPlayer"}, description: "Only for the host"}
        me: {allOf: [{$ref: "#/components/schemas/TournamentStanding"}], description: "The caller's line"}
        attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "While racing, the caller's, to play"}
        entry: {allOf: [{$ref: "#/components/schemas/Entry"}], description: "That attempt on the round's board, unless it is held"}

    TournamentPlayer:
      type: object
      required: [player, name]
      properties:
        player: {type: integer, description: "Their number, in the order of entry. A pacer has 0."}
        name: {type: string}

    TournamentStanding:
      type: object
      allOf: [{$ref: "#/components/schemas/TournamentPlayer"}]
      required: [rank, points, wins, home, time_ms, gained, climbed]
      properties:
        rank: {type: integer}
        points: {type: integer}
        wins: {type: integer, description: "This, home and time_ms break ties, and count unassisted games only"}
        home: {type: integer}
        time_ms: {type: integer, format: int64}
        gained: {type: integer, description: "Points in the last round that has closed"}
        climbed: {type: integer, description: "Ranks gained by that round, or lost if negative"}
        left: {type: boolean, description: "They play no further round"}
        pacer: {type: integer, description: "The level, if this is a pacer and no person"}
        results: {type: array, items: {$ref: "#/components/schemas/TournamentResult"}, description: "Of the closed rounds that they played. Only the first 200 lines of an answer have them."}

    TournamentResult:
      description: One game, as it stood when its round closed
      type: object
      required: [round, place, points, attempt, won, ended, assisted, home, time_ms, moves]
      properties:
        round: {type: integer}
        place: {type: integer, description: "Equal games share one. It is 0 if held or struck."}
        points: {type: integer}
        attempt: {$ref: "#/components/schemas/ID"}
        won: {type: boolean}
        ended: {type: boolean}
        assisted: {type: boolean}
        home: {type: integer}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        hold: {type: string, enum: [held, struck], description: "Why it earns nothing"}

    RoomChoice:
      type: object
      properties:
        game: {allOf: [{$ref: "#/components/schemas/Game"}], description: "Needed to make a room"}
        grade: {type: string, enum: ["", easy, medium, hard, expert], description: "Empty for any"}

    Room:
      type: object
      required: [room, game, members]
      properties:
        room: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Whoever has it may join"}
        game: {$ref: "#/components/schemas/Game"}
        grade: {$ref: "#/components/schemas/Grade"}
        members: {type: integer}

    # What a client sends on the socket.

    ClientMessage:
      oneOf:
        - $ref: "#/components/schemas/AuthRequest"
        - $ref: "#/components/schemas/PingRequest"
        - $ref: "#/components/schemas/PlayRequest"
        - $ref: "#/components/schemas/MoveRequest"
        - $ref: "#/components/schemas/HintRequest"
        - $ref: "#/components/schemas/OutlookRequest"
        - $ref: "#/components/schemas/WatchRequest"
        - $ref: "#/components/schemas/GhostsRequest"
        - $ref: "#/components/schemas/SpectateAttemptRequest"
        - $ref: "#/components/schemas/SpectateLeaderRequest"
        - $ref: "#/components/schemas/RoomRequest"
        - $ref: "#/components/schemas/TournamentRequest"
        - $ref: "#/components/schemas/ChangesRequest"
        - $ref: "#/components/schemas/ClubRequest"
        - $ref: "#/components/schemas/WallRequest"
        - $ref: "#/components/schemas/StopRequest"

    GameID: {type: string, description: "A game's id, as GET /server lists them. Any other gets the error unknown_game."}
    Subscription: {type: string, enum: [watch, club, ghosts, spectate, room, changes, tournament]}

    AuthRequest:
      description: Signs in, or renews the token of the same account. The answer is welcome.
      type: object
      required: [type, token]
      properties:
        type: {type: string, enum: [auth]}
        token: {type: string}

    PingRequest:
      description: The answer is pong.
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [ping]}

    PlayRequest:
      description: Starts or resumes an attempt, and takes control of it. The answer is state.
      allOf: [{$ref: "#/components/schemas/PlayTarget"}]
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [play]}

    PlayTarget:
      description: What to play
      oneOf:
        - description: Today's daily
          type: object
          required: [daily]
          properties:
            daily: {$ref: "#/components/schemas/GameID"}
            day: {allOf: [{$ref: "#/components/schemas/Day"}], description: "Refuses any other day's"}
            unassisted: {type: boolean, description: "Refuses, as a conflict, to start a game that would be assisted because the caller's bot went first"}
        - description: A practice game on a new deal
          type: object
          required: [practice]
          properties:
            practice: {$ref: "#/components/schemas/GameID"}
            winnable: {type: boolean, description: "Asks for a deal that is proved winnable"}
            grade: {allOf: [{$ref: "#/components/schemas/Grade"}], description: "With winnable"}
        - description: A practice game on a shared deal or a closed daily
          type: object
          required: [deal]
          properties:
            deal: {$ref: "#/components/schemas/ID"}
        - description: A practice game from a position of a finished attempt
          type: object
          required: [fork]
          properties:
            fork: {$ref: "#/components/schemas/ID"}
            at: {type: integer, minimum: 0, description: "Moves of its line to keep; none if left out"}
        - description: One of the caller's own attempts
          type: object
          required: [attempt]
          properties:
            attempt: {$ref: "#/components/schemas/ID"}
            epoch:
              type: integer
              minimum: 1
              description: The last epoch that you were given. If another socket has acted since, the answer is superseded.

    MoveRequest:
      description: The answer is ack or reject.
      type: object
      required: [type, seq, move]
      properties:
        type: {type: string, enum: [move]}
        seq: {type: integer, minimum: 1, description: "One more than the last accepted"}
        move: {type: string, description: "A line of up to 128 moves, or undo, undo N, restart, finish or resign"}

    HintRequest:
      description: Asks the solver for a move, and marks the attempt assisted. The answer is hint.
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [hint]}

    OutlookRequest:
      description: Asks the solver whether the game can be won, and marks the attempt assisted. The answer is outlook.
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [outlook]}

    WatchRequest:
      description: Subscribes to board, and to rank for a signed-in player who is on it
      type: object
      required: [type, daily]
      properties:
        type: {type: string, enum: [watch]}
        daily: {$ref: "#/components/schemas/GameID"}
        day: {allOf: [{$ref: "#/components/schemas/Day"}], description: "Today if left out"}
        by: {$ref: "#/components/schemas/Order"}
        only: {$ref: "#/components/schemas/Only"}
        live: {type: boolean, description: "Also asks who is playing now"}
        wins: {type: boolean, description: "Also asks for the latest win, and those with the fewest moves"}
        diffs: {type: boolean, description: "After the first board, asks for board_diff in place of each"}

    GhostsRequest:
      description: Subscribes to ghosts, while playing a daily, a room's race or a winnable practice game
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [ghosts]}
        chosen: {allOf: [{$ref: "#/components/schemas/ID"}], description: "An attempt to race against"}

    SpectateAttemptRequest:
      description: Subscribes to the table of one attempt
      type: object
      required: [type, attempt]
      properties:
        type: {type: string, enum: [spectate]}
        attempt: {$ref: "#/components/schemas/ID"}

    SpectateLeaderRequest:
      description: Subscribes to the table of whoever leads among those playing a daily
      type: object
      required: [type, daily]
      properties:
        type: {type: string, enum: [spectate]}
        daily: {$ref: "#/components/schemas/GameID"}
        day: {allOf: [{$ref: "#/components/schemas/Day"}], description: "Today if left out"}

    TournamentRequest:
      description: Subscribes to a tournament. It needs no auth, and enters nobody.
      type: object
      required: [type, tournament]
      properties:
        type: {type: string, enum: [tournament]}
        tournament: {$ref: "#/components/schemas/ID"}

    RoomRequest:
      description: Joins a room, and subscribes to it
      type: object
      required: [type, room]
      properties:
        type: {type: string, enum: [room]}
        room: {$ref: "#/components/schemas/ID"}
        resume: {type: boolean, description: "Does not join: a player who is no member gets left. For reconnecting."}

    ClubRequest:
      description: Subscribes to club
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [club]}

    WallRequest:
      description: Lets a display watch a private club's boards. Only a wrong key is answered.
      type: object
      required: [type, key]
      properties:
        type: {type: string, enum: [wall]}
        key: {type: string}

    ChangesRequest:
      description: Subscribes to changed
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [changes]}

    StopRequest:
      description: Ends a subscription
      type: object
      required: [type, what]
      properties:
        type: {type: string, enum: [stop]}
        what: {$ref: "#/components/schemas/Subscription"}

    # What the server sends on the socket.

    ServerMessage:
      oneOf:
        - $ref: "#/components/schemas/WelcomeMessage"
        - $ref: "#/components/schemas/RenamedMessage"
        - $ref: "#/components/schemas/PongMessage"
        - $ref: "#/components/schemas/StateMessage"
        - $ref: "#/components/schemas/AckMessage"
        - $ref: "#/components/schemas/RejectMessage"
        - $ref: "#/components/schemas/HintMessage"
        - $ref: "#/components/schemas/OutlookMessage"
        - $ref: "#/components/schemas/BoardMessage"
        - $ref: "#/components/schemas/BoardDiffMessage"
        - $ref: "#/components/schemas/RankMessage"
        - $ref: "#/components/schemas/UnrankedMessage"
        - $ref: "#/components/schemas/ChangedMessage"
        - $ref: "#/components/schemas/ClubMessage"
        - $ref: "#/components/schemas/GhostsMessage"
        - $ref: "#/components/schemas/TableMessage"
        - $ref: "#/components/schemas/RoomMessage"
        - $ref: "#/components/schemas/TournamentMessage"
        - $ref: "#/components/schemas/ErrorMessage"

    Status: {type: string, enum: [playing, stuck, won, resigned]}
    Pile: {type: array, items: {$ref: "#/components/schemas/Card"}, description: From bottom to top}

    FoundationPair:
      description: The ranks that a suit's two foundations have reached, the higher first. 0 is empty.
      type: array
      minItems: 2
      maxItems: 2
      items: {type: integer, minimum: 0, maximum: 13}

    Foundations:
      type: object
      required: [C, D, H, S]
      properties:
        C: {$ref: "#/components/schemas/FoundationPair"}
        D: {$ref: "#/components/schemas/FoundationPair"}
        H: {$ref: "#/components/schemas/FoundationPair"}
        S: {$ref: "#/components/schemas/FoundationPair"}

    View:
      description: All of a position that is face up
      type: object
      required: [piles, waste, stock, foundations, passes_left]
      properties:
        piles: {type: array, items: {$ref: "#/components/schemas/Pile"}}
        waste: {$ref: "#/components/schemas/Pile"}
        stock: {type: integer, description: "Cards in the stock"}
        foundations: {$ref: "#/components/schemas/Foundations"}
        passes_left: {type: integer, description: "Redeals still allowed"}

    AttemptProgress:
      description: How an attempt stands after an action
      type: object
      required: [seq, home, status, moves, undos, elapsed_ms]
      properties:
        seq: {type: integer, description: "The last accepted action, 0 at first"}
        home: {type: integer, description: "Cards on the foundations"}
        status: {$ref: "#/components/schemas/Status"}
        moves: {type: integer, description: "Single moves ever made"}
        undos: {type: integer, description: "Gestures that can be undone"}
        elapsed_ms: {type: integer, format: int64, description: "The clock now, or where it stopped"}

    TableState:
      description: An attempt as its player or a spectator sees it
      allOf: [{$ref: "#/components/schemas/View"}, {$ref: "#/components/schemas/AttemptProgress"}]
      type: object
      required: [attempt, kind, game, rules, name, assisted, held]
      properties:
        attempt: {$ref: "#/components/schemas/ID"}
        bot: {type: boolean, description: "Its player is a bot"}
        kind: {$ref: "#/components/schemas/AttemptKind"}
        game: {$ref: "#/components/schemas/Game"}
        rules: {$ref: "#/components/schemas/Rules"}
        name: {type: string, description: "The player's"}
        day: {$ref: "#/components/schemas/Day"}
        room: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Not sent to spectators"}
        tournament: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Of which this is a round. Not sent to spectators."}
        grade: {$ref: "#/components/schemas/Grade"}
        deal: {allOf: [{$ref: "#/components/schemas/ID"}], description: "To share the deal by, once it is not sealed"}
        assisted: {type: boolean}
        held: {type: boolean, description: "A win kept off the board until an operator clears it"}
        struck: {type: boolean, description: "A win that an operator has taken off the board"}
        idle: {type: boolean, description: "For spectators: the game goes on, but its player has not acted for two minutes"}

    WelcomeMessage:
      type: object
      required: [type, name, guest]
      properties:
        type: {type: string, enum: [welcome]}
        name: {type: string}
        guest: {type: boolean}

    RenamedMessage:
      description: The signed-in player has a new name, which comes with their next token
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [renamed]}

    PongMessage:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [pong]}

    StateMessage:
      description: The attempt that this socket now controls
      allOf: [{$ref: "#/components/schemas/TableState"}]
      type: object
      required: [type, epoch, moved_epoch]
      properties:
        type: {type: string, enum: [state]}
        epoch: {type: integer, description: "Rises each time a socket takes control of the attempt"}
        moved_epoch: {type: integer, description: "The epoch of the last accepted action. If it is above the last epoch that this client was given, another socket has acted."}

    AckMessage:
      description: The move is committed. After undo, restart and finish it has all the fields of a View.
      allOf: [{$ref: "#/components/schemas/AttemptProgress"}]
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [ack]}
        drawn: {allOf: [{$ref: "#/components/schemas/Card"}], description: "After a draw"}
        held: {type: boolean, description: "On a held win"}
        piles: {type: array, items: {$ref: "#/components/schemas/Pile"}}
        waste: {$ref: "#/components/schemas/Pile"}
        stock: {type: integer}
        foundations: {$ref: "#/components/schemas/Foundations"}
        passes_left: {type: integer}

    RejectMessage:
      description: The move is refused. It changed nothing and used up no seq.
      type: object
      required: [type, seq, code, message]
      properties:
        type: {type: string, enum: [reject]}
        seq: {type: integer}
        code: {$ref: "#/components/schemas/ErrorCode"}
        message: {type: string, description: "For people"}

    HintMessage:
      type: object
      required: [type, seq, verdict]
      properties:
        type: {type: string, enum: [hint]}
        seq: {type: integer, description: "The position that the answer is for"}
        verdict: {$ref: "#/components/schemas/Verdict"}
        move: {type: string, description: "Absent when no move is legal"}
        reason: {type: string, description: "What the move is for, in a sentence that names only face-up cards"}
        cause: {type: string, description: "Why the position is lost, if the proof has a short reason: a sentence that tells of no card in the stock"}

    OutlookMessage:
      type: object
      required: [type, seq, verdict]
      properties:
        type: {type: string, enum: [outlook]}
        seq: {type: integer, description: "The position that the answer is for"}
        verdict: {$ref: "#/components/schemas/Verdict"}
        cause: {type: string, description: "Why the position is lost, if the proof has a short reason: a sentence that tells of no card in the stock"}
        back: {type: integer, description: "Gestures to undo to reach the latest position known to win. Absent if none is known, or if this one is."}

    BoardMessage:
      description: The top of the watched board
      type: object
      required: [type, game, day, by, total, finishers, closed, entries]
      properties:
        type: {type: string, enum: [board]}
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        by: {$ref: "#/components/schemas/Order"}
        only: {$ref: "#/components/schemas/Only"}
        total: {type: integer}
        finishers: {type: integer}
        closed: {type: boolean}
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "The top 20"}
        playing_total: {type: integer, description: "With live: how many have moved in the last two minutes"}
        playing: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "With live: the 20 of those who are furthest on"}
        latest_win: {allOf: [{$ref: "#/components/schemas/Entry"}], description: "With wins: the win that came last, with its rank by time"}
        fewest_moves: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "With wins: the wins among the top 20 by moves"}

    BoardDiffMessage:
      description: How the watched board differs from the last that this socket was given. A list that is left out is as it was.
      type: object
      required: [type, total, finishers, closed]
      properties:
        type: {type: string, enum: [board_diff]}
        total: {type: integer}
        finishers: {type: integer}
        closed: {type: boolean}
        playing_total: {type: integer, description: "With live. Left out when it is 0."}
        latest_win: {allOf: [{$ref: "#/components/schemas/Entry"}], description: "With wins. Left out when there is no win."}
        entries: {$ref: "#/components/schemas/ListDiff"}
        playing: {$ref: "#/components/schemas/ListDiff"}
        fewest_moves: {$ref: "#/components/schemas/ListDiff"}

    ListDiff:
      description: Turns one list of entries into the next. A row that it does not name stays as it is.
      type: object
      required: [length]
      properties:
        length: {type: integer, description: "Of the new list"}
        rows: {type: array, items: {$ref: "#/components/schemas/RowDiff"}}

    RowDiff:
      description: One row of the new list. It is entry, or else a row of the old list with these numbers in place of its own.
      type: object
      required: [at]
      properties:
        at: {type: integer, description: "Its index in the new list, from 0"}
        entry: {$ref: "#/components/schemas/Entry"}
        from: {type: integer, description: "Its index in the old list. Left out when that is at."}
        rank: {type: integer}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        home: {type: integer}

    RankMessage:
      description: Where the signed-in watcher stands on the watched board
      type: object
      required: [type, game, day, by, me, around]
      properties:
        type: {type: string, enum: [rank]}
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        by: {$ref: "#/components/schemas/Order"}
        only: {$ref: "#/components/schemas/Only"}
        me: {$ref: "#/components/schemas/Entry"}
        around: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "The watcher's entry, and up to two on either side"}

    UnrankedMessage:
      description: The last rank no longer holds, because the watcher's entry has been held or struck
      type: object
      required: [type, game, day, by]
      properties:
        type: {type: string, enum: [unranked]}
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        by: {$ref: "#/components/schemas/Order"}
        only: {$ref: "#/components/schemas/Only"}

    ClubMessage:
      allOf: [{$ref: "#/components/schemas/ClubInfo"}]
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [club]}

    ChangedMessage:
      description: Results, names or dailies that the HTTP API gave may be out of date
      type: object
      required: [type, lag_ms]
      properties:
        type: {type: string, enum: [changed]}
        lag_ms: {type: integer, format: int64, description: "Subscribers are told in turn. This is the time between two turns."}

    Ghost:
      description: Where another player, or a pacer, was at the caller's elapsed time
      type: object
      required: [attempt, name, role, home, live]
      properties:
        attempt: {$ref: "#/components/schemas/ID"}
        name: {type: string}
        role: {type: string, enum: [leader, median, chosen, rival, pacer]}
        level: {type: integer, minimum: 1, maximum: 5, description: "A pacer's, as in `sesame simulate`"}
        medal: {allOf: [{$ref: "#/components/schemas/Medal"}], description: "For beating a pacer"}
        resigned: {type: boolean, description: "A pacer had given up by this time"}
        home: {type: integer}
        time_ms: {type: integer, format: int64, description: "Their time, if they won"}
        live: {type: boolean, description: "They are playing now"}

    GhostsMessage:
      type: object
      required: [type, attempt, elapsed_ms, ghosts]
      properties:
        type: {type: string, enum: [ghosts]}
        attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "The caller's"}
        elapsed_ms: {type: integer, format: int64}
        ghosts: {type: array, items: {$ref: "#/components/schemas/Ghost"}}

    TableMessage:
      description: The attempt that is being spectated
      allOf: [{$ref: "#/components/schemas/TableState"}]
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [table]}

    TournamentMessage:
      description: A tournament with the first 20 of its standings and entries. Only `me` has results.
      type: object
      allOf: [{$ref: "#/components/schemas/Tournament"}]
      required: [type]
      properties:
        type: {type: string, enum: [tournament]}

    RoomMember:
      type: object
      required: [name, host, present]
      properties:
        name: {type: string}
        host: {type: boolean}
        present: {type: boolean}
        you: {type: boolean, description: "This is the player who gets the message"}
        attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Theirs, in the present or last race"}

    RoomMessage:
      description: A room as one member sees it
      type: object
      required: [type, room, game, round, phase, members, entries, host]
      properties:
        type: {type: string, enum: [room]}
        room: {$ref: "#/components/schemas/ID"}
        game: {$ref: "#/components/schemas/Game"}
        grade: {$ref: "#/components/schemas/Grade"}
        round: {type: integer, description: "Races started so far"}
        phase: {type: string, enum: [lobby, countdown, racing, podium]}
        starts_in_ms: {type: integer, format: int64}
        ends_in_ms: {type: integer, format: int64}
        ending:
          type: string
          enum: [finished, host, abandoned, time]
          description: "On the podium, why the race ended: every racer won or resigned, the host ended it, those who had not finished were gone, or its hour was up"
        members: {type: array, items: {$ref: "#/components/schemas/RoomMember"}}
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "The present or last race, by time"}
        host: {type: boolean, description: "The caller is the host"}
        attempt: {allOf: [{$ref: "#/components/schemas/ID"}], description: "The caller's, in the present or last race. Play it once the phase is racing."}
        left: {type: boolean, description: "The caller has left the room, perhaps on another socket. A new room request joins it again."}

    ErrorMessage:
      description: Any refusal but a move's reject. The socket stays open.
      type: object
      required: [type, code, message]
      properties:
        type: {type: string, enum: [error]}
        code: {$ref: "#/components/schemas/ErrorCode"}
        message: {type: string, description: "For people"}
        for: {type: string, description: "The type of the refused message. Absent when the error answers none."}
