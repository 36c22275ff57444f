// Package ledger counts the uses of a repository: the latest one by one, and all of them by day.
package ledger

import (
	"database/sql"

	"neuralmind/schema/record"
)

// maxUses is how many are kept one by one, for percentiles. That is about 5 MB.
const maxUses = 50_000

// Use is one query, search, wakeup, recall or build.
type Use struct {
	Identity               []byte
	At, Micros             int64
	Kind                   record.UseKind
	Outcome                record.Ending
	Tokens, Baseline, Hits int
}

// Add counts a use, unless it was counted before.
func Add(tx *sql.Tx, u Use) error {
	_, err := tx.Exec(`INSERT INTO uses (identity, at, kind, outcome, tokens, baseline, hits, micros) VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		u.Identity, u.At, string(u.Kind), string(u.Outcome), u.Tokens, u.Baseline, u.Hits, u.Micros)
	if err == nil {
		_, err = tx.Exec("DELETE FROM uses WHERE id <= (SELECT max(id) FROM uses) - ?", maxUses)
	}
	return err
}

// AddQuestion counts a stored question that an earlier release queued without its use.
func AddQuestion(tx *sql.Tx, identity []byte) error {
	_, err := tx.Exec("INSERT INTO uses SELECT NULL, * FROM questions_as_uses WHERE identity = ? ON CONFLICT DO NOTHING", identity)
	return err
}
