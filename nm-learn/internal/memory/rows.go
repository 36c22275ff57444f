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
