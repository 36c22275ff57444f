package database

import (
	"fmt"
	"time"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// Snapshot is a row of the table of snapshots.
type Snapshot struct {
	record.Snapshot
	Manifest []byte
	// Packs names all that the snapshot needs, and Communities one of them, or none.
	Packs       []string
	Communities string
	ModelID     int32
}

// format keeps releases that cannot read each other's segments apart, in one database.
func format() string { return fmt.Sprintf("%d.%d", segment.Version, words.Version) }

const (
	described = `generation, repository, commit, branch, dirty, published_at, files, bytes, new_bytes, new_vectors,
		coalesce((SELECT name FROM neuralmind.models WHERE id = model), '')`
	newestFirst = "ORDER BY generation DESC"
)

func describe(s *record.Snapshot) []any {
	return []any{&s.Generation, &s.Repository, &s.Commit, &s.Branch, &s.Dirty, &s.PublishedAt, &s.Files, &s.Bytes, &s.NewBytes, &s.NewVectors, &s.Model}
}

// first returns the repository's first snapshot that passes a test of $3, or nil.
func (db *DB) first(repository, testAndOrder string, argument any) (found *Snapshot, err error) {
	var s Snapshot
	err = db.each("SELECT "+described+`, manifest, packs, communities, coalesce(model, 0) FROM neuralmind.snapshots
		WHERE repository = $1 AND format = $2 AND `+testAndOrder+" LIMIT 1", []any{repository, format(), argument},
		append(describe(&s.Snapshot), &s.Manifest, &s.Packs, &s.Communities, &s.ModelID), func() { found = &s })
	s.PublishedAt = s.PublishedAt.UTC()
	return found, err
}

// Generation returns the snapshot with that number, or nil.
func (db *DB) Generation(repository string, generation int64) (*Snapshot, error) {
	return db.first(repository, "generation = $3", generation)
}

// FirstOf returns the newest snapshot of the first of the commits that has one, or nil.
func (db *DB) FirstOf(repository string, commits ...string) (*Snapshot, error) {
	return db.first(repository, "commit = ANY($3) ORDER BY array_position($3, commit), generation DESC", commits)
}

// Newest returns the newest snapshot on a branch, or on any if that is empty, or nil.
func (db *DB) Newest(repository, branch string) (*Snapshot, error) {
	return db.first(repository, "$3 IN ('', branch) "+newestFirst, branch)
}

// CommitsLike returns at most two of the published commits that start with prefix.
func (db *DB) CommitsLike(repository, prefix string) (commits []string, err error) {
	err = db.row(`SELECT array(SELECT DISTINCT commit FROM neuralmind.snapshots WHERE repository = $1 AND starts_with(commit, $2) LIMIT 2)`,
		[]any{repository, prefix}, &commits)
	return commits, err
}

// List returns snapshots, newest first. An empty repository or branch stands for all.
func (db *DB) List(repository, branch string) ([]record.Snapshot, error) {
	return db.list("SELECT "+described+" FROM neuralmind.snapshots WHERE $1 IN ('', repository) AND $2 IN ('', branch) "+newestFirst, repository, branch)
}

func (db *DB) list(sql string, args ...any) (all []record.Snapshot, err error) {
	var s record.Snapshot
	err = db.each(sql, args, describe(&s), func() {
		s.PublishedAt = s.PublishedAt.UTC()
		all = append(all, s)
	})
	return all, err
}

// Insert stores a snapshot whose packs are there, and fills in its generation, time and size.
func (db *DB) Insert(s *Snapshot) error {
	err := db.row(`INSERT INTO neuralmind.snapshots
		(repository, commit, branch, dirty, format, manifest, packs, communities, model, files, new_bytes, new_vectors, bytes)
		SELECT $1, $2, $3, $4, $5, $6, $7, $8, nullif($9, 0), $10, $11, $12, coalesce(sum(size), 0) FROM neuralmind.packs WHERE name = ANY($7)
		RETURNING generation, published_at, bytes`,
		[]any{s.Repository, s.Commit, s.Branch, s.Dirty, format(), s.Manifest, s.Packs, s.Communities, s.ModelID, s.Files, s.NewBytes, s.NewVectors},
		&s.Generation, &s.PublishedAt, &s.Bytes)
	s.PublishedAt = s.PublishedAt.UTC()
	return err
}

// NoteVectors records that vectors followed a snapshot.
func (db *DB) NoteVectors(generation int64, model int32, added int) error {
	return db.exec("UPDATE neuralmind.snapshots SET model = $2, new_vectors = new_vectors + $3 WHERE generation = $1", generation, model, added)
}

// Retention says which snapshots stay: those within either limit, all if there is none, and always a repository's newest.
type Retention struct {
	// Repository is empty for all.
	Repository string
	// Keep is how many commits stay on each branch.
	Keep int
	// Age is how long a snapshot stays.
	Age time.Duration
}

// A snapshot goes anyway once its commit was published again on its branch. It
// stays for a minute, since a reader may have searched it and not yet got the text.
const expired = `
WITH succeeded AS (
	SELECT generation, repository, branch, published_at,
		lead(published_at) OVER (PARTITION BY repository, branch, commit, format ORDER BY generation) AS replaced_at,
		generation = max(generation) OVER (PARTITION BY repository) AS newest
	FROM neuralmind.snapshots WHERE $1 IN ('', repository)
), ranked AS (
	SELECT *, count(*) FILTER (WHERE replaced_at IS NULL) OVER (PARTITION BY repository, branch ORDER BY generation DESC) AS place FROM succeeded
), deleted AS (
	DELETE FROM neuralmind.snapshots WHERE generation IN (
		SELECT generation FROM ranked WHERE NOT newest AND (replaced_at < now() - interval '1 minute'
			OR ($2::bigint > 0 OR $3::float8 > 0) AND place > $2 AND extract(epoch FROM clock_timestamp() - published_at) > $3))
	RETURNING *
)
SELECT ` + described + " FROM deleted " + newestFirst

// Prune deletes snapshots, and then the packs and vectors that no snapshot needs.
func (db *DB) Prune(r Retention) ([]record.Snapshot, record.Pruned, error) {
	deleted, err := db.list(expired, r.Repository, r.Keep, r.Age.Seconds())
	pruned := record.Pruned{Snapshots: len(deleted)}
	if err != nil {
		return nil, pruned, err
	}
	// Every part of the statement sees the packs as they were before it.
	err = db.row(`WITH gone AS (
			DELETE FROM neuralmind.packs WHERE name IN (
				SELECT name FROM neuralmind.packs EXCEPT SELECT unnest(packs) COLLATE "C" FROM neuralmind.snapshots)
			RETURNING name, size, vector_keys
		), freed AS (
			DELETE FROM neuralmind.vectors USING neuralmind.models WHERE model = id AND key IN (
				SELECT unnest(vector_keys) FROM gone
				EXCEPT SELECT unnest(vector_keys) FROM neuralmind.packs WHERE name NOT IN (SELECT name FROM gone))
			RETURNING key
		)
		SELECT count(*), coalesce(sum(size), 0)::bigint, (SELECT count(*) FROM freed) FROM gone`, nil, &pruned.Packs, &pruned.Bytes, &pruned.Vectors)
	return deleted, pruned, err
}
