package note

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// saved is a lesson as a note record, Simba or "recall --json" has it.
type saved struct {
	ID         scalar
	Type       string
	Kind       record.NoteKind
	Category   string
	Title      string
	Context    string
	Text       string
	Content    string
	Files      []string
	Tags       []string
	Confidence scalar
	Status     string
	Created    scalar
	CreatedAt  scalar
	SnakeTime  scalar `json:"created_at"`
	Updated    scalar
	Source     scalar
	Session    scalar `json:"sessionSource"`
	Supersedes scalar
	record.Embedding
}

// scalar is a string that may have been written as a number.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || data[0] >= '0' && data[0] <= '9' {
		*s = scalar(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// moment turns Unix seconds or milliseconds into RFC 3339, and leaves anything else alone.
func (s scalar) moment() string {
	const leastSeconds, leastMilliseconds = 1e8, 1e11
	switch count, _ := strconv.ParseFloat(string(s), 64); {
	case count >= leastMilliseconds:
		return activity.Timestamp(time.UnixMilli(int64(count)))
	case count >= leastSeconds:
		return activity.Timestamp(time.Unix(int64(count), 0))
	}
	return string(s)
}

// leastConfidence stands for zero, which a record cannot tell from none.
const leastConfidence = 0.01

func (s saved) lesson() (n record.Note, err error) {
	n = record.Note{
		ID: string(s.ID), Kind: cmp.Or(s.Kind, record.NoteLesson), Title: cmp.Or(s.Title, s.Context), Text: cmp.Or(s.Content, s.Text), Tags: s.Tags,
		Status: record.NoteStatus(strings.ToUpper(s.Status)), Created: cmp.Or(s.Created, s.CreatedAt, s.SnakeTime).moment(), Updated: s.Updated.moment(),
		Source: string(cmp.Or(s.Source, s.Session)), Supersedes: string(s.Supersedes),
	}
	switch {
	case n.Kind != record.NoteLesson:
		return n, fmt.Errorf("this is a %s, not a lesson; take it out", n.Kind)
	case strings.TrimSpace(n.Text) == "":
		return n, errors.New(`the lesson has no "content"`)
	case s.Model != "":
		n.Embedding = s.Embedding
	}
	for _, file := range s.Files {
		n.Files = append(n.Files, path.Clean(strings.ReplaceAll(file, `\`, "/")))
	}
	if s.Confidence != "" {
		if n.Confidence, err = strconv.ParseFloat(string(s.Confidence), 64); err != nil {
			return n, fmt.Errorf("the confidence must be between 0 and 1, not %q", s.Confidence)
		}
		n.Confidence = cmp.Or(n.Confidence, leastConfidence)
	}
	if s.Type != record.TypeNote {
		s.Category = cmp.Or(s.Type, s.Category)
	}
	n.Category, err = lessonType(s.Category)
	return n, err
}

// refusal is a fault of the input, as opposed to one of the memory.
type refusal struct{ error }

// readLessons hands over each lesson of a file that holds JSON objects, on lines or in an array.
func readLessons(in io.Reader, take func(record.Note) error) error {
	lines := &lineCounter{in: transform.NewReader(bufio.NewReader(in), unicode.BOMOverride(transform.Nop)), line: 1}
	decoder := json.NewDecoder(lines)
	err := eachValue(decoder, lines, func() error {
		var s saved
		if err := decoder.Decode(&s); err != nil {
			return refusal{explainJSON(err)}
		}
		if s.Type == record.TypeStream || s.Type == record.TypeEnd || s.Type == record.TypeDiagnostic {
			return nil
		}
		n, err := s.lesson()
		if err != nil {
			return refusal{err}
		}
		return take(n)
	})
	if _, refused := errors.AsType[refusal](err); refused {
		return cli.Exitf(cli.ExitFailure, "line %d: %v; nothing was imported", lines.line, err)
	}
	return err
}

// eachValue calls decode for each value at the top, and for each element of an array there.
func eachValue(decoder *json.Decoder, lines *lineCounter, decode func() error) error {
	for depth := 0; ; {
		more := decoder.More()
		if next := lines.advance(decoder.InputOffset()); more && (next != '[' || depth > 0) {
			if err := decode(); err != nil {
				return err
			}
			continue
		}
		switch _, err := decoder.Token(); {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case err != nil:
			return refusal{explainJSON(err)}
		}
		depth = 1 - depth
	}
}

func explainJSON(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%q cannot be of type %s", strings.ToLower(wrong.Field), wrong.Value)
	}
	return fmt.Errorf(`expected a JSON object such as {"content":"…","type":"GOTCHA"}: %w`, err)
}

// lineCounter tells on which line a decoder's next value starts.
type lineCounter struct {
	in io.Reader
	// ahead is what was read beyond offset.
	ahead  []byte
	offset int64
	line   int
}

func (c *lineCounter) Read(into []byte) (int, error) {
	if len(c.ahead) > stream.MaxLine {
		return 0, fmt.Errorf("longer than the limit of %d MiB", stream.MaxLine>>20)
	}
	n, err := c.in.Read(into)
	c.ahead = append(c.ahead, into[:n]...)
	return n, err
}

// advance moves to the first value at or after an offset, and returns its first byte if that was read.
func (c *lineCounter) advance(offset int64) byte {
	rest := bytes.TrimLeft(c.ahead[max(0, offset-c.offset):], ", \t\r\n")
	passed := len(c.ahead) - len(rest)
	c.line += bytes.Count(c.ahead[:passed], []byte{'\n'})
	if c.ahead, c.offset = rest, c.offset+int64(passed); len(rest) == 0 {
		return 0
	}
	return rest[0]
}
