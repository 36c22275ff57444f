-- What agents did. Times are Unix microseconds, and paths start at the repository's top.

CREATE TABLE sessions (
  id    INTEGER PRIMARY KEY,
  name  TEXT NOT NULL UNIQUE, -- the agent's own id for it, or '' when it gave none
  agent TEXT NOT NULL
) STRICT;

-- Ids only grow, so whatever is derived from events can note how far it has read.
CREATE TABLE events (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  identity  BLOB NOT NULL UNIQUE, -- the same when one event arrives twice
  session   INTEGER NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  subagent  TEXT NOT NULL,
  prompt    INTEGER,              -- the prompt event that it followed, which may be gone
  at        INTEGER NOT NULL,
  kind      TEXT NOT NULL,
  branch    TEXT NOT NULL,
  head      TEXT NOT NULL,
  path      TEXT NOT NULL,
  lines     TEXT NOT NULL,        -- JSON: [[first, last], ...] or null
  text      TEXT NOT NULL,
  exit_code INTEGER NOT NULL,
  error     TEXT NOT NULL,
  recap     INTEGER NOT NULL,     -- whether a recap may tell of it
  teaches   INTEGER NOT NULL      -- whether it may be learned from
) STRICT;
CREATE INDEX events_by_session ON events (session, kind, at);

-- What a conversation already holds: hits that came with its prompts, and files that it read.
CREATE TABLE given (
  session  TEXT NOT NULL,
  subagent TEXT NOT NULL,
  kind     TEXT NOT NULL, -- 'hit', 'read', or 'passed' for a hit that was not worth showing
  item     TEXT NOT NULL,
  digest   TEXT NOT NULL,
  call     TEXT NOT NULL,
  at       INTEGER NOT NULL,
  PRIMARY KEY (session, subagent, kind, item)
) STRICT, WITHOUT ROWID;
