package memory

import "database/sql"

// Select returns a value for each row of a query. fields lists where in the value each column goes.
func Select[T any](tx *sql.Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// Strings returns the one column of a query.
func Strings(tx *sql.Tx, query string, args ...any) ([]string, error) {
	return Select(tx, func(text *string) []any { return []any{text} }, query, args...)
}

// Change runs a statement, and returns how many rows it changed.
func Change(tx *sql.Tx, statement string, args ...any) (int, error) {
	result, err := tx.Exec(statement, args...)
	if err != nil {
		return 0, err
	}
	rows, err := result.RowsAffected()
	return int(rows), err
}

// Meta returns the value that was set for a key, or nothing.
func Meta(tx *sql.Tx, key string) (value string, err error) {
	err = tx.QueryRow("SELECT coalesce((SELECT value FROM meta WHERE key = ?), '')", key).Scan(&value)
	return value, err
}

// SetMeta keeps a value under a key.
func SetMeta(tx *sql.Tx, key, value string) error {
	_, err := tx.Exec("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", key, value)
	return err
}
