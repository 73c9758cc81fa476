-- Instants are Unix milliseconds. The PostgreSQL schema differs only in its types.

-- +goose Up
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE signing_keys (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    secret     BLOB NOT NULL,
    created_at INTEGER NOT NULL
);

CREATE TABLE accounts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    name_key   TEXT UNIQUE, -- the name as compared; NULL for guests and deleted accounts
    password   TEXT NOT NULL, -- an argon2id hash; empty for guests and deleted accounts
    guest      BOOLEAN NOT NULL,
    banned     BOOLEAN NOT NULL DEFAULT FALSE,
    created_at INTEGER NOT NULL
);
CREATE INDEX accounts_guests ON accounts (id) WHERE guest;

-- A session is one log-in: the family of refresh tokens that descends from it.
CREATE TABLE sessions (
    id         TEXT PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
);
CREATE INDEX sessions_account ON sessions (account_id);
CREATE INDEX sessions_expiry ON sessions (expires_at);

CREATE TABLE refresh_tokens (
    hash       BLOB PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    used_at    INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX refresh_tokens_session ON refresh_tokens (session_id, used_at);

-- Single-use links: an invite, or with an account, a password reset.
CREATE TABLE tickets (
    hash       BLOB PRIMARY KEY,
    account_id INTEGER REFERENCES accounts ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
);

CREATE TABLE deals (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id TEXT NOT NULL UNIQUE,
    game      TEXT NOT NULL,
    seed      BLOB NOT NULL,
    purpose   TEXT NOT NULL CHECK (purpose IN ('pool', 'retired', 'shuffle', 'reserve', 'daily', 'room')),
    grade     TEXT NOT NULL, -- empty, like line, unless the deal is proved
    par       INTEGER NOT NULL,
    day       TEXT NOT NULL DEFAULT '',
    room      TEXT NOT NULL DEFAULT '',
    opens_at  INTEGER NOT NULL DEFAULT 0,
    closes_at INTEGER NOT NULL DEFAULT 0,
    closed    BOOLEAN NOT NULL DEFAULT FALSE,
    line      TEXT NOT NULL
);
CREATE UNIQUE INDEX deals_daily ON deals (day, game) WHERE purpose = 'daily';
CREATE INDEX deals_purpose ON deals (purpose, game, grade);
CREATE INDEX deals_open ON deals (closes_at) WHERE closes_at > 0 AND NOT closed;

-- Moves change no indexed column, so that adding them rewrites one row and nothing else.
CREATE TABLE attempts (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id   TEXT NOT NULL UNIQUE,
    deal_id     INTEGER NOT NULL REFERENCES deals,
    account_id  INTEGER NOT NULL REFERENCES accounts,
    ranked      BOOLEAN NOT NULL, -- the account's one attempt at a daily or a room's race
    started_at  INTEGER NOT NULL,
    touched_at  INTEGER NOT NULL,
    epoch       INTEGER NOT NULL, -- the fence: only its holder may extend the log
    moved_epoch INTEGER NOT NULL DEFAULT 0,
    ended       BOOLEAN NOT NULL DEFAULT FALSE,
    hold        TEXT NOT NULL DEFAULT '' CHECK (hold IN ('', 'held', 'cleared', 'struck')),
    -- The score follows from the first scored_size bytes of the log, and stops when the deal closes.
    scored_size INTEGER NOT NULL,
    home        INTEGER NOT NULL,
    time_ms     INTEGER NOT NULL DEFAULT 0,
    moves       INTEGER NOT NULL,
    assisted    BOOLEAN NOT NULL DEFAULT FALSE,
    log         BLOB NOT NULL
);
CREATE UNIQUE INDEX attempts_ranked ON attempts (account_id, deal_id) WHERE ranked;
CREATE INDEX attempts_deal ON attempts (deal_id);
CREATE INDEX attempts_account ON attempts (account_id, started_at);

CREATE TABLE rooms (
    id         TEXT PRIMARY KEY,
    creator_id INTEGER NOT NULL,
    game       TEXT NOT NULL,
    grade      TEXT NOT NULL,
    round      INTEGER NOT NULL DEFAULT 0,
    deal_id    INTEGER NOT NULL DEFAULT 0, -- of the present or last race
    touched_at INTEGER NOT NULL
);
CREATE INDEX rooms_creator ON rooms (creator_id);

CREATE TABLE room_members (
    room_id    TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    joined_at  INTEGER NOT NULL,
    seen_at    INTEGER NOT NULL,
    PRIMARY KEY (room_id, account_id)
);
CREATE INDEX room_members_account ON room_members (account_id);

-- What each commit changed, numbered in commit order without gaps. Kept for a few minutes.
CREATE TABLE news (
    tick INTEGER PRIMARY KEY,
    body BLOB NOT NULL
);
