package catalog

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// maxListed is the most values of one column that are all given to the router.
const maxListed = 2000

// Fold is the same for spellings that differ only in case.
func Fold(text string) string { return strings.ToLower(strings.ToUpper(text)) }

// ParseNumber returns an int64 if it can, so that large ids keep every digit, or else a float64.
func ParseNumber(text string) (any, error) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return whole, nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return nil, errors.New("it is not a number")
	}
	return number, nil
}

// isListed reports whether the profile has a category's values. It keeps none that it takes for personal.
func (c *Column) isListed() bool {
	return c.Profile.Kind == record.ColumnCategory && len(c.Profile.Values) > 0
}

// choices returns all of a column's values if they are few and public, or else those in the question.
func (s *Source) choices(ctx context.Context, c *Column, question string) (values []string, err error) {
	switch {
	case c.Broken != nil:
		return nil, nil
	case c.Personal || c.Profile.Distinct > maxListed && !c.isListed():
		return s.mentioned(ctx, c, question)
	case c.isListed():
		values = slices.Clone(c.Profile.Values)
	default:
		values, err = s.texts(ctx, "SELECT DISTINCT "+c.SQL+" FROM "+c.table.SQL()+" WHERE "+c.SQL+" IS NOT NULL ORDER BY 1")
	}
	// A value that looks personal is given only to one who already knows it.
	return slices.DeleteFunc(values, func(value string) bool {
		_, shapes := redact.MaskPersonal(value)
		return len(shapes) > 0 && !strings.Contains(Fold(question), Fold(value))
	}), err
}

// Spellings returns a column's values that are a text, in any case.
func (s *Source) Spellings(ctx context.Context, c *Column, text string) (found []string, err error) {
	if c.isListed() {
		found = slices.Clone(c.Profile.Values)
	} else {
		found, err = s.lookUp(ctx, c, []string{Phrase(text)})
	}
	return slices.DeleteFunc(found, func(value string) bool { return Fold(value) != Fold(text) }), err
}

// texts returns the one column of a query's rows.
func (s *Source) texts(ctx context.Context, query string, args ...any) (texts []string, err error) {
	rows, err := s.Data.DB.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var value any
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		texts = append(texts, Spell(value))
	}
	return texts, rows.Err()
}

// Spell writes a cell as text, and a number without an exponent.
func Spell(cell any) string {
	switch cell := cell.(type) {
	case string:
		return cell
	case bool:
		return strconv.FormatBool(cell)
	case int64:
		return strconv.FormatInt(cell, 10)
	case float64:
		return strconv.FormatFloat(cell, 'f', -1, 64)
	}
	return ""
}
