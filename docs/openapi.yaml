openapi: 3.0.3
info:
  title: Sesame
  version: "1"
  description: >-
    The HTTP API of a Sesame server. api.md explains tokens and errors, and protocol.md the socket.
    Later releases add routes and fields, which clients should ignore.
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

  /api/v1/ws:
    get:
      operationId: socket
      tags: [server]
      summary: The WebSocket that protocol.md describes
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
      summary: Trade the refresh cookie for a new token and cookie
      security: [{refresh: []}]
      responses:
        "200": {$ref: "#/components/responses/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/auth/reset:
    post:
      operationId: resetPassword
      tags: [accounts]
      summary: Set a password with an operator's link, and log in
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Reset"}
      responses:
        "200": {$ref: "#/components/responses/Grant"}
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
      security: [{token: []}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/AccountExport"}}}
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
        - $ref: "#/components/parameters/offset"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Leaderboard"}}}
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
    token: {type: http, scheme: bearer, bearerFormat: JWT}
    refresh: {type: apiKey, in: cookie, name: sesame_refresh}

  parameters:
    game: {name: game, in: path, required: true, schema: {$ref: "#/components/schemas/Game"}}
    day: {name: day, in: path, required: true, schema: {$ref: "#/components/schemas/Day"}}
    month: {name: month, in: path, required: true, schema: {$ref: "#/components/schemas/Month"}}
    id: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/ID"}}
    offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}

  responses:
    Grant:
      description: Logged in
      headers:
        Set-Cookie: {description: "The next refresh cookie, if the last one is spent", schema: {type: string}}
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
    Day: {type: string, format: date, description: In the server's time zone}
    Month: {type: string, pattern: '^\d{4}-\d\d$'}
    ID: {type: string, pattern: "^[a-z2-7]{16}$"}
    Card: {type: string, pattern: "^[A2-9TJQK][CDHS]$"}
    Line: {type: string, description: Moves separated by spaces, example: d w-f 3-11}
    Seed: {type: string, pattern: "^[0-9a-f]{32}$"}
    SeedHash: {type: string, pattern: "^[0-9a-f]{64}$", description: The SHA-256 of the seed's 16 bytes}
    Password: {type: string, format: password, minLength: 8, maxLength: 256}

    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        code: {type: string, description: "For programs. api.md lists them."}
        detail: {type: string, description: "For people"}

    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [alive, ready]}

    Server:
      type: object
      required: [version, registration, timezone, games, dailies]
      properties:
        version: {type: string}
        registration: {type: string, enum: [open, invite, closed]}
        timezone: {type: string}
        games: {type: array, items: {$ref: "#/components/schemas/Rules"}}
        dailies: {type: array, items: {$ref: "#/components/schemas/Game"}, description: "The games that have a daily, the featured one first"}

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

    Reset:
      type: object
      required: [reset, password]
      properties:
        reset: {type: string, description: "The code in a reset link"}
        password: {$ref: "#/components/schemas/Password"}

    PasswordChange:
      type: object
      required: [current, password]
      properties:
        current: {type: string}
        password: {$ref: "#/components/schemas/Password"}

    Deletion:
      type: object
      properties:
        password: {type: string, description: "A guest needs none"}

    Grant:
      type: object
      required: [token, expires_in, name, guest]
      properties:
        token: {type: string}
        expires_in: {type: integer, description: "Seconds"}
        name: {type: string}
        guest: {type: boolean}

    Entry:
      type: object
      required: [rank, name, attempt, won, assisted, time_ms, moves, home, ended]
      properties:
        rank: {type: integer}
        name: {type: string}
        attempt: {$ref: "#/components/schemas/ID"}
        won: {type: boolean}
        assisted: {type: boolean}
        time_ms: {type: integer, format: int64, description: "When home was first reached"}
        moves: {type: integer, description: "Undone ones included"}
        home: {type: integer, description: "The most cards ever home"}
        ended: {type: boolean}

    Attempt:
      type: object
      required: [attempt, kind, game, name, mine, status, started_at, time_ms, moves, home, assisted, held, struck, late]
      properties:
        attempt: {$ref: "#/components/schemas/ID"}
        kind: {type: string, enum: [daily, room, practice]}
        game: {$ref: "#/components/schemas/Game"}
        name: {type: string}
        mine: {type: boolean}
        day: {$ref: "#/components/schemas/Day"}
        room: {allOf: [{$ref: "#/components/schemas/ID"}], description: "Shown to the racer alone"}
        grade: {$ref: "#/components/schemas/Grade"}
        status: {type: string, enum: [playing, won, resigned]}
        started_at: {type: string, format: date-time}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        home: {type: integer}
        assisted: {type: boolean}
        held: {type: boolean, description: "It waits for an operator's ruling"}
        struck: {type: boolean}
        late: {type: boolean, description: "Play went on after the close, and that part is unranked"}

    Attempts:
      type: object
      required: [attempts]
      properties:
        attempts: {type: array, items: {$ref: "#/components/schemas/Attempt"}}

    AttemptDetail:
      allOf: [{$ref: "#/components/schemas/Attempt"}]
      type: object
      required: [progress]
      properties:
        par: {type: integer, description: "The length of the solver's line"}
        progress: {type: array, items: {type: array, items: {type: integer, format: int64}}, description: "Pairs of milliseconds and cards home, at each change"}
        standing: {$ref: "#/components/schemas/Standing"}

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
        next: {type: string, enum: [winnable, unwinnable, unknown], description: "The verdict one move later"}
        line: {allOf: [{$ref: "#/components/schemas/Line"}], description: "Wins from there"}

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
      allOf: [{$ref: "#/components/schemas/ListedDaily"}]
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
      required: [month, dailies]
      properties:
        month: {$ref: "#/components/schemas/Month"}
        dailies: {type: array, items: {$ref: "#/components/schemas/ListedDaily"}}

    Leaderboard:
      type: object
      required: [game, day, by, offset, total, finishers, closed, entries]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        day: {$ref: "#/components/schemas/Day"}
        by: {$ref: "#/components/schemas/Order"}
        offset: {type: integer}
        total: {type: integer}
        finishers: {type: integer}
        closed: {type: boolean}
        entries: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        me: {$ref: "#/components/schemas/Entry"}
        around: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "The caller's entry among its neighbours"}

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
      required: [month, total, entries]
      properties:
        month: {$ref: "#/components/schemas/Month"}
        total: {type: integer}
        entries: {type: array, items: {$ref: "#/components/schemas/MonthEntry"}}
        me: {$ref: "#/components/schemas/MonthEntry"}

    Streak:
      type: object
      required: [current, best]
      properties:
        current: {type: integer}
        best: {type: integer}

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
      required: [day, game, attempt, won, assisted, time_ms, moves, home]
      properties:
        day: {$ref: "#/components/schemas/Day"}
        game: {$ref: "#/components/schemas/Game"}
        attempt: {$ref: "#/components/schemas/ID"}
        won: {type: boolean}
        assisted: {type: boolean}
        time_ms: {type: integer, format: int64}
        moves: {type: integer}
        home: {type: integer}

    Profile:
      type: object
      required: [name, joined_at, streak, games, days]
      properties:
        name: {type: string}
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
      required: [format, name, guest, joined_at, attempts]
      properties:
        format: {type: string, enum: [sesame-account/1]}
        name: {type: string}
        guest: {type: boolean}
        joined_at: {type: string, format: date-time}
        attempts: {type: array, items: {anyOf: [{$ref: "#/components/schemas/Replay"}, {$ref: "#/components/schemas/Attempt"}]}, description: "A replay for each finished game whose deal is not sealed"}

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
