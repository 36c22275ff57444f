package run

import (
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/nm-index/internal/table/compute"
	"neuralmind/nm-index/internal/table/menu"
	"neuralmind/nm-index/internal/table/statement"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/settings"
)

const hidden = "[REDACTED:personal]"

// safeAnswer is an answer that may be stored.
type safeAnswer struct {
	Answer record.Answer `json:"answer"`
	// Masked is set if that changed anything.
	Masked bool `json:"masked"`
}

// mask hides personal columns, and whatever else looks personal or secret, in a copy of the answer.
func mask(result *compute.Result) safeAnswer {
	safe := safeAnswer{Answer: result.Answer}
	safe.Answer.Rows = make([][]any, len(result.Rows))
	for i, row := range result.Rows {
		row = slices.Clone(row)
		for j, cell := range row {
			if isPersonal(result.Personal[j], cell) {
				row[j] = hidden
			} else if text, ok := cell.(string); ok {
				row[j], _ = redact.MaskPersonal(text)
			}
			safe.Masked = safe.Masked || row[j] != cell
		}
		safe.Answer.Rows[i] = row
	}
	if safe.Masked {
		safe.Answer.Notes = append(slices.Clone(result.Notes), "Personal values are masked; the setting "+settings.MaskAnswers.Key+" shows them.")
	}
	return safe
}

func isPersonal(secrecy compute.Secrecy, cell any) bool {
	_, isText := cell.(string)
	return secrecy == compute.Personal && cell != nil || secrecy == compute.PersonalText && isText
}

// secrecy judges a statement's column. One that is computed may hold anything that the statement
// reads: its text is masked if that is personal, and its numbers too if personal numbers are read.
func secrecy(s *catalog.Source, p *menu.Probe, plan statement.Plan, column int) compute.Secrecy {
	origin := plan.Origins[column]
	switch {
	case slices.Contains(p.Personal, plan.Columns[column]), holdsPersonal(s, origin):
		return compute.Personal
	case origin != statement.Origin{}:
		return compute.Public
	}
	most := compute.Public
	for _, read := range plan.Reads {
		if !holdsPersonal(s, read) {
			continue
		}
		if c := s.ColumnAt(read); c != nil && c.Numeric {
			return compute.Personal
		}
		most = compute.PersonalText
	}
	return most
}

// holdsPersonal goes by the profile of a column that the menu leaves out.
func holdsPersonal(s *catalog.Source, origin statement.Origin) bool {
	if c := s.ColumnAt(origin); c != nil {
		return c.Personal
	}
	return slices.ContainsFunc(s.Data.Tables, func(t record.Table) bool {
		return t.Name == origin.Table && slices.ContainsFunc(t.Columns, func(c record.Column) bool { return c.Name == origin.Column && c.Personal })
	})
}

// inherit marks the columns of a step that repeat an earlier one's personal values, or that the chain names.
func inherit(result *compute.Result, values, names []string) {
	for i, name := range result.Columns {
		repeats := slices.ContainsFunc(result.Rows, func(row []any) bool { return holdsAny(catalog.Spell(row[i]), values) })
		if repeats || slices.Contains(names, name) {
			result.Personal[i] = compute.Personal
		}
	}
}

// holdsAny reports whether a text has one of the values in it, as whole words.
func holdsAny(text string, values []string) bool {
	return slices.ContainsFunc(values, func(value string) bool {
		return strings.Contains(" "+catalog.Phrase(text)+" ", " "+catalog.Phrase(value)+" ")
	})
}
