package memory

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"time"
)

// applicationID marks a SQLite file as ours. It spells "NMnd".
const applicationID = 0x4e4d6e64

//go:embed migrations
var migrationFiles embed.FS

// migrations returns the steps in order. A file's version is how many it has had.
func migrations() (steps []string) {
	entries, _ := migrationFiles.ReadDir("migrations") // embedded files always read
	for _, entry := range entries {
		step, _ := migrationFiles.ReadFile("migrations/" + entry.Name())
		steps = append(steps, string(step))
	}
	return steps
}

// migrate applies the missing steps, all or none. It writes nothing to a file that it refuses.
func migrate(ctx context.Context, db *sql.DB, steps []string, patience time.Duration) error {
	if version, err := readVersion(db.QueryRow, len(steps)); err != nil || version == len(steps) {
		return err
	}
	if err := startLog(ctx, db, patience); err != nil {
		return err
	}
	return transact(ctx, db, Access{}, func(tx *sql.Tx) error {
		version, err := readVersion(tx.QueryRow, len(steps)) // another process may have been first
		if err != nil {
			return err
		}
		for i, step := range steps[version:] {
			if _, err := tx.Exec(step); err != nil {
				return fmt.Errorf("migrating to version %d: %w", version+i+1, err)
			}
		}
		_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(steps)))
		return err
	})
}

// startLog switches to a write-ahead log. For that one lock SQLite does not wait by itself.
func startLog(ctx context.Context, db *sql.DB, patience time.Duration) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); !Busy(err) || time.Now().After(deadline) {
			return err
		}
	}
}

func readVersion(query func(string, ...any) *sql.Row, newest int) (version int, err error) {
	var application, tables int
	err = query(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&version, &application, &tables)
	switch {
	case err != nil:
		return 0, err
	case version < 0 || application != applicationID && tables+version > 0:
		return 0, errors.New("this is another program's database, and was left as it is; move it away")
	case version > newest:
		return 0, fmt.Errorf("the memory is version %d and this release reads up to %d; upgrade NeuralMind", version, newest)
	}
	return version, nil
}
