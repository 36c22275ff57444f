-- How much the repository was used. No question's text is here.

-- The latest uses. A question has the same identity in the table of questions.
CREATE TABLE uses (
  id       INTEGER PRIMARY KEY,
  identity BLOB NOT NULL UNIQUE,
  at       INTEGER NOT NULL,
  kind     TEXT NOT NULL,    -- 'query', 'search', 'wakeup', 'recall' or 'build'
  outcome  TEXT NOT NULL,
  tokens   INTEGER NOT NULL,
  baseline INTEGER NOT NULL, -- the tokens that would have been read instead
  hits     INTEGER NOT NULL,
  micros   INTEGER NOT NULL
) STRICT;

-- The sums of all uses ever. The trigger keeps them, so a use that arrives twice counts once.
CREATE TABLE use_days (
  day      TEXT NOT NULL, -- in UTC
  kind     TEXT NOT NULL,
  outcome  TEXT NOT NULL,
  count    INTEGER NOT NULL,
  tokens   INTEGER NOT NULL,
  baseline INTEGER NOT NULL,
  hits     INTEGER NOT NULL,
  micros   INTEGER NOT NULL,
  last_at  INTEGER NOT NULL,
  PRIMARY KEY (day, kind, outcome)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER use_counts AFTER INSERT ON uses BEGIN
  INSERT INTO use_days VALUES (date(new.at / 1000000, 'unixepoch'), new.kind, new.outcome, 1, new.tokens, new.baseline, new.hits, new.micros, new.at)
  ON CONFLICT DO UPDATE SET count = count + 1, tokens = tokens + new.tokens, baseline = baseline + new.baseline,
    hits = hits + new.hits, micros = micros + new.micros, last_at = max(last_at, new.at);
END;

-- Questions as uses, for those that were kept without one. Nobody noted what
-- their answers stood in for, so an answered query counts as breaking even.
CREATE VIEW questions_as_uses AS
SELECT identity, at, iif(origin = 'prompt', 'recall', origin) AS kind,
  iif(origin = 'prompt', iif(tokens > 0, 'injected', 'silent'), iif(hits = '[]', 'unanswered', 'answered')) AS outcome,
  tokens, iif(origin = 'query' AND hits != '[]', tokens, 0) AS baseline, json_array_length(hits) AS hits, millis * 1000 AS micros
FROM questions WHERE origin IN ('query', 'search', 'prompt');

INSERT INTO uses SELECT NULL, * FROM questions_as_uses ORDER BY at;
