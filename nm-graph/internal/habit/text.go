package habit

import (
	"slices"
	"strings"
	"unicode"
)

func isNotName(r rune) bool {
	return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// dotted splits off the name that text starts with, such as "app.route" or "Auth::check".
func dotted(text string) (name, rest string) {
	end := strings.IndexFunc(text, func(r rune) bool { return isNotName(r) && !strings.ContainsRune(`.:\`, r) })
	if end < 0 {
		end = len(text)
	}
	return text[:end], text[end:]
}

// bracketed reads the list that text opens, and returns its items and what follows it.
func bracketed(text string) (items []string, rest string) {
	depth, start := 0, 1
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"', '\'', '`':
			i += quotedLength(text[i:])
		case '(', '[', '{':
			depth++
		case ')', ']', '}', ',':
			if item := strings.TrimSpace(text[min(start, i):i]); depth == 1 {
				if start = i + 1; item != "" {
					items = append(items, item)
				}
			}
			if c != ',' {
				depth--
			}
			if depth == 0 {
				return items, text[i+1:]
			}
		}
	}
	return nil, ""
}

// quotedLength is the distance to the closing quote, or 0 for a lone one such as an apostrophe.
func quotedLength(text string) int {
	for i := 1; i < len(text) && (text[i] != '\n' || text[0] == '`'); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == text[0] {
			return i
		}
	}
	return 0
}

// readMarks takes decorators, annotations and attributes off the start of a definition.
func readMarks(definition string, line int) (marks []Habit, rest string) {
	for rest = definition; ; {
		rest = strings.TrimLeft(rest, " \t\r\n")
		at := line + strings.Count(definition[:len(definition)-len(rest)], "\n")
		switch {
		case strings.HasPrefix(rest, "@"):
			var name string
			if name, rest = dotted(rest[1:]); strings.HasPrefix(rest, "(") {
				_, rest = bracketed(rest)
			}
			marks = appendMark(marks, name, "@%s", at)
		case strings.HasPrefix(rest, "["), strings.HasPrefix(rest, "#["):
			opening := rest[:strings.IndexByte(rest, '[')]
			var items []string
			items, rest = bracketed(rest[len(opening):])
			for _, item := range items {
				marks = appendMark(marks, item, opening+"[%s]", at)
			}
		case strings.HasPrefix(rest, "#"), strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		default:
			return marks, rest
		}
	}
}

// appendMark adds the name that text starts with. Its label is the form with the name for "%s".
func appendMark(marks []Habit, text, form string, line int) []Habit {
	name, _ := dotted(text)
	parts := strings.FieldsFunc(name, isNotName)
	if len(parts) == 0 {
		return marks
	}
	last := len(parts) - 1
	return append(marks, Habit{
		Name: parts[last], Owner: strings.Join(parts[:last], "."), Label: strings.Replace(form, "%s", name, 1), Line: line, Mark: true, Step: true,
	})
}

// parameters reads them from a signature, each without white space.
func parameters(signature, name string) (list []string) {
	_, after, _ := strings.Cut(signature, name+"(")
	if after == "" {
		_, after, _ = strings.Cut(signature, "(")
	}
	items, _ := bracketed("(" + after)
	for i, item := range items {
		names := strings.FieldsFunc(item, isNotName)
		if i > 0 || !slices.Contains(names, "self") && item != "cls" && item != "void" {
			list = append(list, strings.Join(strings.Fields(item), ""))
		}
	}
	return list
}

var stepWords = strings.Fields("await defer with async if unless not try guard assert synchronized")

// isStep reports whether a line does nothing but lead up to a call of the name.
func isStep(line, name string) bool {
	before, _, found := strings.Cut(line, name)
	parts := strings.Fields(strings.NewReplacer("(", " ", "!", " ").Replace(before) + name)
	if !found || strings.HasPrefix(line, ".") {
		return false
	}
	lead := parts[:len(parts)-1]
	if len(lead) > 0 && lead[0] == "if" && strings.Contains(before, "err :=") {
		return true
	}
	return !strings.Contains(parts[len(lead)], "=") && !slices.ContainsFunc(lead, func(word string) bool { return !slices.Contains(stepWords, word) })
}
