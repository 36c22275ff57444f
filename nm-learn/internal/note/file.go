package note

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/jsonlist"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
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

// readLessons hands over each lesson of a file.
func readLessons(in io.Reader, take func(record.Note) error) error {
	err := jsonlist.Each(in, `{"content":"…","type":"GOTCHA"}`, func(s saved) error {
		if s.Type == record.TypeStream || s.Type == record.TypeEnd || s.Type == record.TypeDiagnostic {
			return nil
		}
		n, err := s.lesson()
		if err != nil {
			return &jsonlist.Fault{Cause: err}
		}
		return take(n)
	})
	if _, refused := errors.AsType[*jsonlist.Fault](err); refused {
		return cli.Exitf(cli.ExitFailure, "%v; nothing was imported", err)
	}
	return err
}
