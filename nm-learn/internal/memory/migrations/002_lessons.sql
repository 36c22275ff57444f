-- What was learned from what agents did. Every lesson belongs to a namespace.

-- Empty in events from before there were namespaces; their branch then decides.
ALTER TABLE events ADD COLUMN namespace TEXT NOT NULL DEFAULT '';
-- JSON: hashes of lines that were read or edited, by which to find the places again.
ALTER TABLE events ADD COLUMN anchors TEXT NOT NULL DEFAULT 'null';
CREATE INDEX events_in_order ON events (session, at);

CREATE TABLE meta (
  key   TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- An 'edge' joins two node ids, the lesser first. A 'transition' leads from one path to the next.
CREATE TABLE synapses (
  kind        TEXT NOT NULL,
  source      TEXT NOT NULL,
  target      TEXT NOT NULL,
  namespace   TEXT NOT NULL,
  source_file TEXT NOT NULL,    -- the id of the file that holds the source
  target_file TEXT NOT NULL,
  weight      REAL NOT NULL,    -- as it was at weighed_at; decay is applied on reading
  count       INTEGER NOT NULL,
  half_life   REAL NOT NULL,    -- in days, or 0 for the namespace's
  created_at  INTEGER NOT NULL,
  used_at     INTEGER NOT NULL,
  weighed_at  INTEGER NOT NULL,
  PRIMARY KEY (kind, source, target, namespace)
) STRICT, WITHOUT ROWID;
CREATE INDEX synapses_by_source ON synapses (source_file);
CREATE INDEX synapses_by_target ON synapses (target_file);

-- An id cannot be turned back into its path.
CREATE TABLE file_ids (
  id   TEXT PRIMARY KEY,
  path TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- A teammate's edges that wait for a person's decision.
CREATE TABLE review_queue (
  source TEXT NOT NULL,
  target TEXT NOT NULL,
  score  REAL NOT NULL,
  reason TEXT NOT NULL,
  hint   TEXT NOT NULL,
  weight REAL NOT NULL,
  count  INTEGER NOT NULL,
  PRIMARY KEY (source, target)
) STRICT, WITHOUT ROWID;

-- The questions that were answered.
CREATE TABLE questions (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  identity  BLOB NOT NULL UNIQUE,
  at        INTEGER NOT NULL,
  origin    TEXT NOT NULL,    -- 'query', 'search' or 'prompt'
  session   TEXT NOT NULL,
  checkout  TEXT NOT NULL,    -- the project's folder
  namespace TEXT NOT NULL,
  text      TEXT NOT NULL,
  model     TEXT NOT NULL,
  vector    BLOB NOT NULL,    -- one signed byte a dimension
  hits      TEXT NOT NULL,    -- JSON: [{"path", "id"}, ...], those shown, best first
  tokens    INTEGER NOT NULL,
  millis    INTEGER NOT NULL
) STRICT;
CREATE INDEX questions_by_time ON questions (at);

-- A prompt or question that led somewhere. Its text is not here.
CREATE TABLE lessons (
  id        INTEGER PRIMARY KEY,
  cause     TEXT NOT NULL UNIQUE, -- which event or question it was
  namespace TEXT NOT NULL,
  at        INTEGER NOT NULL,
  terms     BLOB NOT NULL,        -- a four-byte hash of each stemmed word
  model     TEXT NOT NULL,
  vector    BLOB NOT NULL
) STRICT;

CREATE TABLE outcomes (
  lesson INTEGER NOT NULL REFERENCES lessons (id) ON DELETE CASCADE,
  path   TEXT NOT NULL,
  kind   TEXT NOT NULL, -- 'read', 'edit', 'good' or 'bad'
  node   TEXT NOT NULL, -- the symbol's id, or ''
  anchor INTEGER NOT NULL, -- the hash of one of its lines, or 0
  PRIMARY KEY (lesson, path, kind, node, anchor)
) STRICT, WITHOUT ROWID;
