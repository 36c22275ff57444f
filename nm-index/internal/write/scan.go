package write

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Symbols, chunks and edges are nine tenths of a build's stream, and a general
// decoder spends more on them than indexing does. So they are scanned directly
// while they are spelled as our own tools spell them. Anything else, such as a
// space, a vector, an unknown key or a mistake, goes to the general decoder.

// apply is [stream.Apply] for a record whose keys field knows.
func apply[T any](s *scanner, line stream.Line, field func(*scanner, string, *T), use func(T) error) error {
	value, ok := scan(s, line.Raw, field)
	if !ok {
		return stream.Apply(line, use)
	}
	if err := use(value); err != nil {
		return line.Errorf("%w", err)
	}
	return nil
}

func scan[T any](s *scanner, raw []byte, field func(*scanner, string, *T)) (value T, ok bool) {
	s.rest, s.failed = string(raw), !utf8.Valid(raw)
	s.plain = strings.IndexByte(s.rest, '\\') < 0
	s.expect(`{"type":`)
	s.string()
	for !s.failed && s.skip(",") {
		key := s.string()
		s.expect(":")
		field(s, key, &value)
	}
	return value, !s.failed && s.rest == "}"
}

func symbolField(s *scanner, key string, r *record.Symbol) {
	switch key {
	case "path":
		r.Path = s.string()
	case "id":
		r.ID = s.string()
	case "kind":
		r.Kind = record.SymbolKind(s.string())
	case "name":
		r.Name = s.string()
	case "qualified":
		r.Qualified = s.string()
	case "parent":
		r.Parent = s.string()
	case "lines":
		r.Lines = s.span()
	case "doc_line":
		r.DocLine = s.int()
	case "test":
		r.Test = s.expect("true")
	case "declaration":
		r.Declaration = s.expect("true")
	case "signature":
		r.Signature = s.string()
	case "doc":
		r.Doc = s.string()
	default:
		s.failed = true
	}
}

func chunkField(s *scanner, key string, r *record.Chunk) {
	switch key {
	case "path":
		r.Path = s.string()
	case "lines":
		r.Lines = s.span()
	case "embed":
		r.Embed = s.expect("true")
	case "text":
		r.Text = s.string()
	default:
		s.failed = true
	}
}

func edgeField(s *scanner, key string, r *record.Edge) {
	switch key {
	case "path":
		r.Path = s.string()
	case "line":
		r.Line = s.int()
	case "relation":
		r.Relation = record.Relation(s.string())
	case "source":
		r.Source = s.string()
	case "target":
		r.Target = s.string()
	case "target_path":
		r.TargetPath = s.string()
	case "evidence":
		r.Evidence = s.string()
	case "confidence":
		r.Confidence = s.float()
	default:
		s.failed = true
	}
}

// scanner reads the values of one line. Once it has failed, they mean nothing.
type scanner struct {
	rest   string
	failed bool
	// plain is set for a line without escapes.
	plain   bool
	scratch []byte
}

func (s *scanner) skip(text string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, text)
	return found
}

func (s *scanner) expect(text string) bool {
	s.failed = s.failed || !s.skip(text)
	return !s.failed
}

func (s *scanner) digits() string {
	n := 0
	for n < len(s.rest) && '0' <= s.rest[n] && s.rest[n] <= '9' {
		n++
	}
	digits := s.rest[:n]
	s.rest, s.failed = s.rest[n:], s.failed || n == 0
	return digits
}

func (s *scanner) int() int {
	digits := s.digits()
	n, err := strconv.Atoi(digits)
	s.failed = s.failed || err != nil || len(digits) > 1 && digits[0] == '0'
	return n
}

func (s *scanner) float() float64 {
	start := s.rest
	if s.int(); s.skip(".") {
		s.digits()
	}
	x, _ := strconv.ParseFloat(start[:len(start)-len(s.rest)], 64) // fails only if the scanner has
	return x
}

func (s *scanner) span() (span record.Span) {
	s.expect("[")
	span[0] = s.int()
	s.expect(",")
	span[1] = s.int()
	s.expect("]")
	return span
}

var unescaped = [256]byte{'n': '\n', 't': '\t', 'r': '\r', '"': '"', '\\': '\\'}

// string lets a control character pass unescaped, since its meaning is clear.
func (s *scanner) string() string {
	s.expect(`"`)
	s.scratch = s.scratch[:0]
	for quote := -1; !s.failed; {
		if quote < 0 {
			if quote = strings.IndexByte(s.rest, '"'); quote < 0 {
				break
			}
		}
		escape := -1
		if !s.plain {
			escape = strings.IndexByte(s.rest[:quote], '\\')
		}
		if escape < 0 {
			text := s.rest[:quote]
			s.rest = s.rest[quote+1:]
			if len(s.scratch) == 0 {
				return text
			}
			s.scratch = append(s.scratch, text...)
			return string(s.scratch)
		}
		meant := unescaped[s.rest[escape+1]]
		s.scratch = append(append(s.scratch, s.rest[:escape]...), meant)
		s.rest, quote, s.failed = s.rest[escape+2:], quote-escape-2, meant == 0
	}
	s.failed = true
	return ""
}
