package doccomment

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"neuralmind/schema/record"
)

const (
	minWords  = 3
	lineWidth = 79
	// punctuation can end no comment, escape nothing and start no directive in any of the languages.
	punctuation = " .,;'()-_"
)

// form is how a language writes a doc comment: lines that start with middle,
// between a line for open and one for close if it has those.
type form struct{ open, middle, close string }

func formOf(language string, s record.Symbol) (form, bool) {
	switch language {
	case "go":
		return form{middle: "// "}, true
	case "rust", "swift":
		return form{middle: "/// "}, true
	case "ruby", "bash":
		return form{middle: "# "}, true
	case "lua":
		return form{middle: "--- "}, true
	case "csharp":
		return form{"/// <summary>", "/// ", "/// </summary>"}, true
	case "python":
		return form{`"""`, "", `"""`}, true
	case "elixir":
		if strings.HasPrefix(s.Signature, "defp") || strings.HasPrefix(s.Signature, "defmacrop") {
			return form{middle: "# "}, true // the compiler warns of @doc on what is private
		}
		return form{`@doc """`, "", `"""`}, true
	case "c", "cpp", "java", "javascript", "typescript", "tsx", "kotlin", "scala", "php":
		return form{"/**", " * ", " */"}, true
	}
	return form{}, false
}

// with returns the file's content with text as the symbol's doc comment.
// The text is untrusted: anything but a plain sentence is refused.
func (f *file) with(s record.Symbol, text string) ([]byte, error) {
	if !isSentence(text) {
		return nil, refusal("the comment is not a plain sentence")
	}
	form, known := formOf(f.Language, s)
	if !known {
		return nil, refusal("comments cannot be written in " + f.Language)
	}
	at, indent, ok := f.place(s)
	if !ok {
		return nil, refusal("the definition leaves no line for a comment")
	}
	beside := f.lines[max(0, at-1)]
	ending := cmp.Or(beside[len(strings.TrimRight(beside, "\r\n")):], "\n")
	var comment []string
	for _, line := range form.write(opening(f.Language, s.Name, text), lineWidth-len(indent)) {
		comment = append(comment, indent+line+ending)
	}
	return f.encode(strings.Join(slices.Concat(f.lines[:at], comment, f.lines[at:]), ""))
}

func isSentence(text string) bool {
	return len(text) <= record.MaxComment && len(strings.Fields(text)) >= minWords && unicode.IsLetter(rune(text[0])) &&
		!strings.ContainsFunc(text, func(r rune) bool {
			return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(punctuation, r)
		})
}

// opening starts with a capital, which no linter's directive does. In Go it starts with the name.
func opening(language, name, text string) string {
	switch {
	case language != "go":
		return strings.ToUpper(text[:1]) + text[1:]
	case strings.HasPrefix(text, name+" "):
		return text
	}
	return name + " " + strings.ToLower(text[:1]) + text[1:]
}

// place returns how many lines come before the comment, and its indent.
func (f *file) place(s record.Symbol) (at int, indent string, ok bool) {
	if at = s.Lines.First() - 1; at < 0 || s.Lines.Last() > len(f.lines) {
		return 0, "", false
	}
	indent = indentOf(f.lines[at])
	if f.Language != "python" {
		return at, indent, at == 0 || !strings.HasSuffix(strings.TrimSpace(f.lines[at-1]), `\`)
	}
	// A docstring follows the line that closes the signature.
	depth, closed := 0, 0
	for i := at; i < s.Lines.Last(); i++ {
		code, _, _ := strings.Cut(f.lines[i], " #")
		switch code = strings.TrimSpace(code); {
		case code == "" || code[0] == '#':
		case closed > 0:
			return closed, indentOf(f.lines[i]), len(indentOf(f.lines[i])) > len(indent)
		default:
			if depth += strings.Count(code, "(") - strings.Count(code, ")"); depth == 0 && strings.HasSuffix(code, ":") {
				closed = i + 1
			}
		}
	}
	return 0, "", false
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func (f form) write(text string, width int) []string {
	if line := f.open + text + f.close; f.open == `"""` && len(line) <= width {
		return []string{line}
	}
	var lines []string
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, f.middle+word)
		}
	}
	if f.close == "" {
		return lines
	}
	return slices.Concat([]string{f.open}, lines, []string{f.close})
}
