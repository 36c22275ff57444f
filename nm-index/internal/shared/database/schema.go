// Package database is the shared index's tables in PostgreSQL, and all the SQL that uses them.
//
// They are in the schema "neuralmind":
//
//	version    one row: the version of this layout
//	snapshots  a row per repository, commit and publication: its sealed manifest (see
//	           package store), the packs that it needs, and the model of its vectors
//	packs      a row per segment or set of communities (see package pack), named by the
//	           SHA-256 of its bytes: its tail, a digest of each file in it, and the keys
//	           of the vectors that those files ask for
//	pages      the rest of each pack, in the 64 KiB pages that its checksums cover
//	models     a row per embedding model and width
//	vectors    a row per model and text key: the quantised values, which a halfvec holds
//	           exactly, and the scale that gives them unit length
//
// Only snapshots belong to a repository. The rest never changes, and is shared by
// every snapshot that needs it. A reader sees one moment of the database and takes
// no lock. Publishers of one repository take turns, and pruning waits for them all.
//
// A query is compared with each of its snapshot's vectors, because ranking weighs
// every file's best chunks. An approximate index would need vectors partitioned by
// repository with a fixed width, HNSW with halfvec_cosine_ops and iterative scans to
// filter by snapshot, and a ranking that treats what was not returned as unknown.
package database

import (
	"fmt"

	"neuralmind/nm-index/internal/store"
)

const schemaVersion = 1

const tables = `
CREATE TABLE neuralmind.version (version integer NOT NULL);
CREATE TABLE neuralmind.models (
	id    integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	name  text NOT NULL,
	width integer NOT NULL,
	UNIQUE (name, width)
);
CREATE TABLE neuralmind.snapshots (
	generation   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	repository   text NOT NULL,
	commit       text NOT NULL,
	branch       text NOT NULL,
	dirty        boolean NOT NULL,
	published_at timestamptz NOT NULL DEFAULT clock_timestamp(),
	format       text NOT NULL,
	manifest     bytea NOT NULL,
	packs        text[] NOT NULL,
	communities  text NOT NULL,
	model        integer REFERENCES neuralmind.models,
	files        integer NOT NULL,
	bytes        bigint NOT NULL,
	new_bytes    bigint NOT NULL,
	new_vectors  integer NOT NULL
);
CREATE INDEX ON neuralmind.snapshots (repository, commit);
CREATE INDEX ON neuralmind.snapshots (repository, generation);
CREATE TABLE neuralmind.packs (
	name        text COLLATE "C" PRIMARY KEY,
	size        bigint NOT NULL,
	tail        bytea NOT NULL,
	digests     bytea NOT NULL,
	vector_keys bigint[] NOT NULL
);
CREATE TABLE neuralmind.pages (
	pack    text COLLATE "C" REFERENCES neuralmind.packs ON DELETE CASCADE,
	number  integer,
	content bytea NOT NULL,
	PRIMARY KEY (pack, number)
);
CREATE TABLE neuralmind.vectors (
	key       bigint,
	model     integer,
	scale     real NOT NULL,
	embedding halfvec NOT NULL,
	PRIMARY KEY (model, key)
);`

// The advisory locks have two numbers, of which the first is one of these.
const (
	lockSchema = 0x6e6d00 + iota
	lockPruning
	lockRepository
)

var errEmpty = fmt.Errorf("%w: nothing was ever published in this database", store.ErrNoIndex)

// BeginReading starts a transaction that sees no later publishing or pruning.
func (db *DB) BeginReading() error {
	if err := db.exec("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off"); err != nil {
		return err
	}
	return db.checkVersion()
}

// BeginPublishing starts a transaction, once the repository's other publishers are done.
func (db *DB) BeginPublishing(repository string) error {
	if err := db.beginWriting("SELECT pg_advisory_xact_lock_shared($1, 0)", lockPruning); err != nil {
		return err
	}
	return db.wait("SELECT pg_advisory_xact_lock($1, hashtext($2))", lockRepository, repository)
}

// BeginPruning starts a transaction, once all publishers are done.
func (db *DB) BeginPruning() error {
	if err := db.beginWriting("SELECT pg_advisory_xact_lock($1, 0)", lockPruning); err != nil {
		return err
	}
	return db.checkVersion()
}

// beginWriting has the server drop a writer that vanished, which would otherwise hold its lock.
func (db *DB) beginWriting(lock string, key int) error {
	err := db.exec(fmt.Sprintf(`BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off;
		SET LOCAL lock_timeout = %d; SET LOCAL idle_in_transaction_session_timeout = %d`,
		max(1, min(db.timeout/2, longestWait).Milliseconds()), longestWait.Milliseconds()))
	if err != nil {
		return err
	}
	return db.wait(lock, key)
}

// Commit ends a transaction. Closing without it undoes all that was written.
func (db *DB) Commit() error { return db.exec("COMMIT") }

func (db *DB) checkVersion() error {
	var version int
	if err := db.row("SELECT coalesce(max(version), 0) FROM neuralmind.version", nil, &version); err != nil {
		return err
	}
	if version != schemaVersion {
		return fmt.Errorf("the shared index has layout %d, and this release knows layout %d; use the release that publishes there", version, schemaVersion)
	}
	return nil
}

// Prepare creates the tables unless they exist.
func (db *DB) Prepare() error {
	if err := db.beginWriting("SELECT pg_advisory_xact_lock($1, 0)", lockSchema); err != nil {
		return err
	}
	var hasSchema, hasTables bool
	err := db.row(`SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'neuralmind'),
		EXISTS (SELECT FROM pg_tables WHERE schemaname = 'neuralmind' AND tablename = 'version')`, nil, &hasSchema, &hasTables)
	if err == nil && !hasTables {
		err = db.create(hasSchema)
	}
	if err == nil {
		err = db.checkVersion()
	}
	if err != nil {
		return err
	}
	return db.Commit()
}

func (db *DB) create(hasSchema bool) error {
	const noVectors = "the database lacks pgvector 0.7 or later (%s); have it installed on the server, " +
		"and have an administrator run CREATE EXTENSION vector in this database"
	if err := db.exec("CREATE EXTENSION IF NOT EXISTS vector; SELECT NULL::halfvec"); err != nil {
		if refusal := refusalIn(err); refusal != nil {
			return fmt.Errorf(noVectors, refusal.Message)
		}
		return err
	}
	statements := fmt.Sprintf("%s INSERT INTO neuralmind.version VALUES (%d)", tables, schemaVersion)
	if !hasSchema { // even IF NOT EXISTS would need the right to create one
		statements = "CREATE SCHEMA neuralmind;" + statements
	}
	return db.exec(statements)
}
