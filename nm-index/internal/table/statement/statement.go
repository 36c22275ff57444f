// Package statement runs a user's SQL, which may read the source's tables and do nothing else.
package statement

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// maxValue is the most bytes that a statement may put in one value or row.
	maxValue = 1 << 20
	// maxRows is the most rows that it may produce.
	maxRows = 100_000
)

// Origin is a column of a table.
type Origin struct{ Table, Column string }

// Plan is what can be told of a statement without running it.
type Plan struct {
	Columns []string
	// Origins has the column that each of Columns copies, or the zero Origin if that cannot be told.
	Origins []Origin
	Reads   []Origin
	// Volatile is set if the result may depend on the clock or on chance.
	Volatile bool
}

var errForbidden = errors.New("a probe may only read the source's tables; write one SELECT")

var volatile = strings.Fields("random randomblob current_date current_time current_timestamp date time datetime julianday strftime unixepoch timediff")

// Inspect prepares a statement, and fails if it is not one that may be run.
func Inspect(ctx context.Context, db *sql.DB, text string) (plan Plan, err error) {
	err = guarded(ctx, db, &plan, func(conn *sql.Conn) error {
		return conn.Raw(func(driver any) error {
			columns, err := driver.(describer).ColumnInfo(text)
			if err == nil && len(columns) == 0 {
				return errForbidden
			}
			// SQLite gives the origin in one branch of a union alone.
			isUnion := regexp.MustCompile(`(?i)\bunion\b`).MatchString(text)
			for _, c := range columns {
				origin := Origin{c.TableName, c.OriginName}
				if isUnion || !slices.Contains(plan.Reads, origin) || strings.HasPrefix(c.TableName, "json") {
					origin = Origin{}
				}
				plan.Columns, plan.Origins = append(plan.Columns, c.Name), append(plan.Origins, origin)
			}
			return err
		})
	})
	return plan, err
}

type describer interface {
	ColumnInfo(query string) ([]sqlite.ColumnInfo, error)
}

// Run hands each row of a statement to use, under the same guard as [Inspect].
// The statement must have passed that, and end without a semicolon.
func Run(ctx context.Context, db *sql.DB, text string, args []any, use func(row []any)) error {
	return guarded(ctx, db, new(Plan), func(conn *sql.Conn) error {
		// The driver can interrupt a query only until its first row, so all the work must come before that.
		whole := fmt.Sprintf("WITH _result AS MATERIALIZED (SELECT * FROM (%s\n) LIMIT %d) SELECT * FROM _result", text, maxRows+1)
		rows, err := conn.QueryContext(ctx, whole, args...)
		if err != nil {
			return err
		}
		n := 0
		if err = Each(rows, func(row []any) { n++; use(row) }); err == nil && n > maxRows {
			return fmt.Errorf("its SQL gives over %d rows, and needs a LIMIT", maxRows)
		}
		return err
	})
}

// Each hands every row to use, in a slice that is used again, and closes the rows.
func Each(rows *sql.Rows, use func(row []any)) error {
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	row, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range row {
		targets[i] = &row[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		use(row)
	}
	return rows.Err()
}

// guarded lends work a connection on which SQLite compiles only reads, which it notes in plan.
func guarded(ctx context.Context, db *sql.DB, plan *Plan, work func(*sql.Conn) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	before, err := sqlite.Limit(conn, sqlite3.SQLITE_LIMIT_LENGTH, maxValue)
	if err != nil {
		return err
	}
	defer sqlite.Limit(conn, sqlite3.SQLITE_LIMIT_LENGTH, before)
	denied := false
	err = authorize(conn, func(action sqlite.AuthorizerActionCode, first, second, _, _ string) sqlite.AuthorizerReturnCode {
		if plan.allows(action, first, second) {
			return sqlite.AuthorizerOK
		}
		denied = true
		return sqlite.AuthorizerDeny
	})
	if err != nil {
		return err
	}
	defer authorize(conn, nil)
	switch err := work(conn); {
	case denied:
		return errForbidden
	case errors.As(err, new(*sqlite.Error)):
		return fmt.Errorf("its SQL fails: %s", regexp.MustCompile(`^SQL logic error: | \(\d+\)$`).ReplaceAllString(err.Error(), ""))
	default:
		return err
	}
}

func authorize(conn *sql.Conn, decide sqlite.AuthorizerFn) error {
	return conn.Raw(func(driver any) error { return driver.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(decide) })
}

func (p *Plan) allows(action sqlite.AuthorizerActionCode, first, second string) bool {
	switch action {
	case sqlite.AuthRead:
		p.Reads = append(p.Reads, Origin{first, second})
		// SQLite's own tables hold raw pages, and ours the profile: both would show values unmasked.
		name := strings.ToLower(first)
		return !strings.HasPrefix(name, "sqlite_") && !strings.HasPrefix(name, "pragma_") && name != "dbstat" && name != "_profile"
	case sqlite.AuthFunction:
		p.Volatile = p.Volatile || slices.Contains(volatile, second)
		return second != "load_extension"
	}
	return action == sqlite.AuthSelect || action == sqlite.AuthRecursive
}
