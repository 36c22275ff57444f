-- What people and agents wrote down: lessons, decisions and facts.

CREATE TABLE notes (
  number     INTEGER PRIMARY KEY AUTOINCREMENT,
  id         TEXT NOT NULL UNIQUE,
  kind       TEXT NOT NULL, -- 'lesson', 'decision' or 'fact'
  category   TEXT NOT NULL,
  title      TEXT NOT NULL,
  text       TEXT NOT NULL,
  tags       TEXT NOT NULL, -- JSON
  confidence REAL NOT NULL,
  status     TEXT NOT NULL,
  created    INTEGER NOT NULL,
  updated    INTEGER NOT NULL,
  source     TEXT NOT NULL,
  supersedes TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_kind ON notes (kind, status);

CREATE TABLE note_files (
  path TEXT NOT NULL,
  note INTEGER NOT NULL REFERENCES notes (number) ON DELETE CASCADE,
  PRIMARY KEY (path, note)
) STRICT, WITHOUT ROWID;
CREATE INDEX note_files_by_note ON note_files (note);
CREATE INDEX notes_by_predecessor ON notes (supersedes) WHERE supersedes != '';
CREATE INDEX notes_of_errors ON notes (created) WHERE tags GLOB '*"error:*';
CREATE INDEX notes_of_preferences ON notes (created) WHERE category = 'PREFERENCE';

-- These three can be derived from the notes again. Package note describes their blobs.
CREATE TABLE note_vectors (
  note   INTEGER PRIMARY KEY REFERENCES notes (number) ON DELETE CASCADE,
  vector BLOB NOT NULL
) STRICT;
CREATE TABLE note_postings (key INTEGER PRIMARY KEY, postings BLOB NOT NULL) STRICT;
CREATE TABLE note_blocks (block INTEGER PRIMARY KEY, traits BLOB NOT NULL, signs BLOB NOT NULL) STRICT;

-- What a decision has beyond its note. The lists are JSON.
CREATE TABLE decisions (
  id           TEXT PRIMARY KEY REFERENCES notes (id) ON DELETE CASCADE,
  revision     INTEGER NOT NULL,
  commit_id    TEXT NOT NULL,
  author       TEXT NOT NULL,
  evidence     TEXT NOT NULL,
  rejected     TEXT NOT NULL,
  depends_on   TEXT NOT NULL,
  anchors      TEXT NOT NULL,
  stale_reason TEXT NOT NULL
) STRICT;

-- The "Decision:" trailers that were imported. Rows outlive their decisions, so that none comes back.
CREATE TABLE decision_trailers (
  id        TEXT NOT NULL,
  commit_id TEXT NOT NULL,
  PRIMARY KEY (id, commit_id)
) STRICT, WITHOUT ROWID;

-- What a note of kind 'fact' states. The keys are the names as package fact compares them.
CREATE TABLE facts (
  note          TEXT PRIMARY KEY REFERENCES notes (id) ON DELETE CASCADE,
  subject       TEXT NOT NULL,
  predicate     TEXT NOT NULL,
  object        TEXT NOT NULL,
  subject_key   TEXT NOT NULL,
  predicate_key TEXT NOT NULL,
  object_key    TEXT NOT NULL,
  proof         TEXT NOT NULL,
  occurred_at   TEXT NOT NULL, -- ISO 8601, as exact as it was given, or ''
  valid_from    INTEGER NOT NULL, -- microseconds since 1970
  valid_to      INTEGER -- NULL while the fact holds
) STRICT;
CREATE INDEX facts_by_subject ON facts (subject_key, predicate_key, object_key);
CREATE INDEX facts_by_object ON facts (object_key);
CREATE INDEX facts_by_time ON facts (valid_from);
