package menu

import (
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// Descriptions say what each operation answers.
var Descriptions = map[record.Operation]string{
	record.OperationCount:    "How many rows there are",
	record.OperationDistinct: "How many different values a column has",
	record.OperationTotal:    "The total of a number",
	record.OperationAverage:  "The average of a number",
	record.OperationMedian:   "The median of a number",
	record.OperationMinimum:  "The lowest number or earliest date",
	record.OperationMaximum:  "The highest number or latest date",
	record.OperationRatio:    "One number's total over another's",
	record.OperationShare:    "The percentage of rows, or of a total, in a part",
	record.OperationValues:   "A column's different values",
	record.OperationRows:     "Rows, looked up or ranked",
}

// generate describes a table as far as its profile tells.
func generate(profile record.Table) Table {
	t := Table{Name: profile.Name, Nouns: profile.Nouns}
	if len(t.Nouns) == 0 {
		t.Nouns = []string{singular(spoken(t.Name))}
	}
	var public []record.Column
	for _, c := range profile.Columns {
		t.Columns = append(t.Columns, Column{c.Name, c.Kind, c.Aliases, c.Unit, c.ValueAliases, c.Main, c.Personal})
		if !c.Personal && c.Distinct > 0 {
			public = append(public, c)
		}
	}
	t.Probes = probesFor(plural(t.Nouns[0]), public)
	return t
}

// probesFor switches every operation on, with examples wherever the columns allow one.
func probesFor(rows string, columns []record.Column) []Generated {
	numbers, categories := ofKind(columns, record.ColumnNumber), ofKind(columns, record.ColumnCategory)
	parts := map[string]string{"{rows}": rows}
	for i, slot := range []string{"{number}", "{other}"}[:min(2, len(numbers))] {
		parts[slot] = spoken(numbers[i].Name)
	}
	if len(categories) > 0 {
		parts["{category}"] = spoken(categories[0].Name)
		for _, value := range categories[0].Values {
			if _, shapes := redact.MaskPersonal(value); len(shapes) == 0 {
				parts["{value}"] = value
				break
			}
		}
	}
	probe := func(operation record.Operation, patterns ...string) Generated {
		return Generated{Operation: operation, Examples: filled(patterns, parts)}
	}
	return []Generated{
		probe(record.OperationCount, "how many {rows}", "how many {rows} by {category}"),
		probe(record.OperationDistinct, "how many different {category}"),
		probe(record.OperationTotal, "total {number}", "total {number} by {category}"),
		probe(record.OperationAverage, "average {number}", "which {category} has the highest average {number}"),
		probe(record.OperationMedian, "median {number}"),
		probe(record.OperationMinimum, "minimum {number}"),
		probe(record.OperationMaximum, "maximum {number}"),
		probe(record.OperationRatio, "ratio of {other} to {number}"),
		probe(record.OperationShare, "what percentage of {rows} have {category} {value}"),
		probe(record.OperationValues, "list the values of {category}"),
		probe(record.OperationRows, "top 5 {rows} by {number}"),
	}
}

// filled returns the patterns whose every slot has a part, with the parts put in.
func filled(patterns []string, parts map[string]string) (questions []string) {
	for _, pattern := range patterns {
		words := strings.Fields(pattern)
		for i, word := range words {
			if strings.HasPrefix(word, "{") {
				words[i] = parts[word]
			}
		}
		if !slices.Contains(words, "") {
			questions = append(questions, strings.Join(words, " "))
		}
	}
	return questions
}

func ofKind(columns []record.Column, kind record.ColumnKind) []record.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c record.Column) bool { return c.Kind != kind })
}

// spoken is a name as it would stand in a question.
func spoken(name string) string {
	return strings.ToLower(cli.OneLine(strings.NewReplacer("_", " ", "-", " ").Replace(name)))
}

func endsWith(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// singular and plural know only the regular English endings. The user corrects the rest.
func singular(noun string) string {
	switch {
	case noun == "":
		return "row"
	case endsWith(noun, "ss", "us", "series", "species") || len(noun) < 3:
		return noun
	case endsWith(noun, "sses", "xes", "ches", "shes"):
		return strings.TrimSuffix(noun, "es")
	case endsWith(noun, "ies") && !endsWith(noun, "vies", "kies"):
		return strings.TrimSuffix(noun, "ies") + "y"
	}
	return strings.TrimSuffix(noun, "s")
}

func plural(noun string) string {
	switch last := noun[len(noun)-1]; {
	case last < 'a' || last > 'z' || endsWith(noun, "ies", "data"):
		return noun + " rows"
	case endsWith(noun, "s", "x", "ch", "sh"):
		return noun + "es"
	case last == 'y' && !endsWith(noun, "ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}
