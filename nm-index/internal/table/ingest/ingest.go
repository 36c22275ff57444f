// Package ingest writes a file's tables into a new SQLite database.
package ingest

import (
	"context"
	"database/sql"
	"errors"

	"neuralmind/nm-index/internal/table/read"
	"neuralmind/schema/record"
)

// Profile describes what was loaded.
type Profile struct {
	Tables []record.Table `json:"tables"`
	// Notes say what was left out or assumed.
	Notes []string `json:"notes"`
}

// Load returns the path of the new database.
func Load(ctx context.Context, file read.File) (string, error) { return "", errors.ErrUnsupported }

// ReadProfile returns the profile that Load stored.
func ReadProfile(ctx context.Context, db *sql.DB) (Profile, error) {
	return Profile{}, errors.ErrUnsupported
}
