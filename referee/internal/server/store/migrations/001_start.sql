-- Times are milliseconds since 1970. A reference to nothing is 0.

-- +goose Up
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE teams (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL,
    folded    TEXT NOT NULL UNIQUE,       -- the name, as it is compared
    reference INTEGER NOT NULL DEFAULT 0,
    disabled  INTEGER NOT NULL DEFAULT 0,
    extension INTEGER NOT NULL DEFAULT 0, -- its own deadline
    active    INTEGER NOT NULL DEFAULT 0  -- the submission that plays
) STRICT;

CREATE TABLE people (
    id         INTEGER PRIMARY KEY,
    login      TEXT NOT NULL,             -- the roster's id
    folded     TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    team       INTEGER NOT NULL,
    organiser  INTEGER NOT NULL DEFAULT 0,
    registered INTEGER NOT NULL DEFAULT 0, -- chose their own id
    password   TEXT NOT NULL DEFAULT '',
    subject    TEXT NOT NULL DEFAULT '',   -- at the OpenID provider
    epoch      INTEGER NOT NULL DEFAULT 0  -- sessions of an earlier one are void
) STRICT;
CREATE INDEX people_by_team ON people (team);

-- What else a roster calls someone, such as an address.
CREATE TABLE aliases (folded TEXT NOT NULL, person INTEGER NOT NULL, PRIMARY KEY (folded, person)) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_by_person ON aliases (person);

CREATE TABLE secrets (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    hash    BLOB NOT NULL UNIQUE,
    kind    TEXT NOT NULL,
    person  INTEGER NOT NULL,
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX secrets_by_person ON secrets (person);

CREATE TABLE sessions (hash TEXT PRIMARY KEY, data BLOB NOT NULL, expires INTEGER NOT NULL) STRICT;
CREATE INDEX sessions_by_expiry ON sessions (expires);

CREATE TABLE submissions (
    id       INTEGER PRIMARY KEY,
    team     INTEGER NOT NULL,
    number   INTEGER NOT NULL,            -- within the team
    created  INTEGER NOT NULL,
    filename TEXT NOT NULL,
    source   TEXT NOT NULL,               -- the hash of what was sent
    size     INTEGER NOT NULL,
    command  TEXT NOT NULL,               -- a bundled bot, in place of a source
    standard TEXT NOT NULL,               -- of C++
    stage    TEXT NOT NULL,
    disabled INTEGER NOT NULL DEFAULT 0,
    content  TEXT NOT NULL DEFAULT '',    -- the hash of its files, once it has built
    version  INTEGER NOT NULL DEFAULT 0,  -- the team's first submission of that content
    trial    INTEGER NOT NULL DEFAULT 0,
    marks    TEXT NOT NULL DEFAULT '',
    UNIQUE (team, number)
) STRICT;
CREATE INDEX submissions_by_stage ON submissions (stage);
CREATE TABLE failures (submission INTEGER PRIMARY KEY, message TEXT NOT NULL) STRICT;

-- Ratings are fitted to the ladder's matches of one round.
CREATE TABLE rounds (id INTEGER PRIMARY KEY, definition TEXT NOT NULL) STRICT;

CREATE TABLE matches (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT NOT NULL,
    round   INTEGER NOT NULL,
    start   INTEGER NOT NULL,             -- the first match of those that share its seed
    owner   INTEGER NOT NULL,             -- of a trial
    played  INTEGER NOT NULL,
    map     TEXT NOT NULL,
    turns   INTEGER NOT NULL,
    digest  INTEGER NOT NULL,             -- of the versions and their moves
    repeats INTEGER NOT NULL              -- an earlier match had that digest
) STRICT;
CREATE INDEX matches_by_map ON matches (map);
CREATE INDEX matches_by_digest ON matches (digest);
CREATE INDEX matches_of_the_final ON matches (kind) WHERE kind = 'final';

CREATE TABLE seats (
    match   INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    team    INTEGER NOT NULL,
    version INTEGER NOT NULL,
    result  TEXT NOT NULL,
    place   INTEGER NOT NULL,             -- how many did better
    score   REAL NOT NULL,
    fault   TEXT NOT NULL,                -- that it was killed for
    late    INTEGER NOT NULL,
    illegal INTEGER NOT NULL,
    PRIMARY KEY (match, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_team ON seats (team, match, result);
CREATE INDEX seats_by_version ON seats (version, match);
CREATE INDEX seats_in_trouble ON seats (match, fault, late, illegal) WHERE fault != '' OR late > 0 OR illegal > 0;
CREATE INDEX seats_undecided ON seats (result, match) WHERE result IN ('drew', 'void');

CREATE TABLE replays (match INTEGER PRIMARY KEY, lasting INTEGER NOT NULL, record BLOB NOT NULL) STRICT;
CREATE INDEX replays_that_may_go ON replays (match) WHERE NOT lasting;

-- Version 0 is all of a team's together.
CREATE TABLE totals (
    round INTEGER NOT NULL, team INTEGER NOT NULL, version INTEGER NOT NULL,
    wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL, void INTEGER NOT NULL,
    score REAL NOT NULL, late INTEGER NOT NULL, illegal INTEGER NOT NULL,
    faults TEXT NOT NULL,                 -- JSON: a count by kind
    PRIMARY KEY (round, team, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE meetings (
    round INTEGER NOT NULL, team INTEGER NOT NULL, opponent INTEGER NOT NULL,
    wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
    PRIMARY KEY (round, team, opponent)
) STRICT, WITHOUT ROWID;

CREATE TABLE ratings (
    round INTEGER NOT NULL, team INTEGER NOT NULL, version INTEGER NOT NULL,
    elo REAL NOT NULL, low REAL NOT NULL, high REAL NOT NULL,
    matches INTEGER NOT NULL,             -- of its own, that the fit had
    through INTEGER NOT NULL,             -- the fit's last match
    PRIMARY KEY (round, team, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE history (
    round INTEGER NOT NULL, team INTEGER NOT NULL, version INTEGER NOT NULL, step INTEGER NOT NULL,
    at INTEGER NOT NULL, elo REAL NOT NULL, low REAL NOT NULL, high REAL NOT NULL,
    PRIMARY KEY (round, team, version, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE challenges (
    id       INTEGER PRIMARY KEY,
    team     INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    created  INTEGER NOT NULL,
    done     INTEGER NOT NULL DEFAULT 0,
    start    INTEGER NOT NULL DEFAULT 0   -- 0 if it is done, but could not be played
) STRICT;
CREATE INDEX challenges_by_team ON challenges (team, created);
CREATE INDEX challenges_waiting ON challenges (id) WHERE NOT done;

CREATE TABLE announcements (id INTEGER PRIMARY KEY AUTOINCREMENT, created INTEGER NOT NULL, text TEXT NOT NULL) STRICT;
CREATE TABLE audit (id INTEGER PRIMARY KEY, created INTEGER NOT NULL, who TEXT NOT NULL, what TEXT NOT NULL) STRICT;
