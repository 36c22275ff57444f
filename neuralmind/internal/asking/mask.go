package asking

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// personalValues returns what must not be stored of the question, whatever its shape.
func (e *exchange) personalValues() (values []string) {
	var columns []string
	tables, _ := command.All[record.Table](e.menu) // the router has read them
	for _, table := range tables {
		for _, column := range table.Columns {
			if !column.Personal {
				continue
			}
			columns, values = append(columns, column.Name), append(values, column.Values...)
			for alias := range column.ValueAliases {
				values = append(values, alias)
			}
		}
	}
	for _, filter := range e.filters() {
		if slices.Contains(columns, filter.Column) {
			values = append(values, filter.Values...)
		}
	}
	for _, word := range e.refusal.Words {
		// It may be a part of a name, a misspelt one, or that of someone who is not in the data.
		if len(columns) > 0 && strings.ContainsFunc(word, unicode.IsUpper) {
			values = append(values, word)
		}
	}
	return values
}

// sourceLeftOut reports whether the menu lacks a source, and so its personal values.
func sourceLeftOut(s *command.Session) bool {
	_, untrusted := s.Reported(record.CodeUntrustedMenu)
	_, unusable := s.Reported(record.CodeUnusableSource)
	return untrusted || unusable
}

func (e *exchange) filters() []record.Filter {
	if e.call.Selection == nil {
		return nil
	}
	return slices.Concat(e.call.Selection.Filters, e.call.Selection.Part)
}

// mask makes a text fit to be stored.
func (e *exchange) mask(text string) string {
	masked, _ := redact.MaskPersonal(text)
	return redact.MaskValues(masked, e.personalValues())
}

func (e *exchange) maskedArguments() map[string]string {
	arguments := map[string]string{}
	for name, value := range e.call.Arguments {
		arguments[name] = e.mask(value)
	}
	for _, filter := range e.filters() {
		arguments[filter.Column+" "+filter.Test] = e.mask(strings.Join(filter.Values, ", "))
	}
	return arguments
}

func (e *exchange) maskError(err error) error {
	masked := e.mask(err.Error())
	if masked == err.Error() {
		return err
	}
	if exit, ok := errors.AsType[*cli.ExitError](err); ok {
		return cli.Exitf(exit.Code, "%s", masked)
	}
	return errors.New(masked)
}
