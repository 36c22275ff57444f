// Package jsonlist reads JSON objects however people list them: on lines, indented, or in an array.
package jsonlist

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Fault is something wrong with the input, as opposed to what is done with it.
type Fault struct {
	// Line is where the object starts. [Each] sets it.
	Line  int
	Cause error
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %v", f.Line, f.Cause) }

// Each hands over each object. Its errors show the example of one.
func Each[T any](in io.Reader, example string, use func(T) error) error {
	lines := &lineCounter{in: transform.NewReader(in, settings.ExactDecoder()), line: 1}
	decoder := json.NewDecoder(lines)
	for depth := 0; ; {
		more := decoder.More()
		if next := lines.advance(decoder.InputOffset()); more && (next != '[' || depth > 0) {
			var object T
			if err := decoder.Decode(&object); err != nil {
				return &Fault{lines.line, explain(err, example)}
			}
			err := use(object)
			if fault, ok := errors.AsType[*Fault](err); ok {
				fault.Line = lines.line
			}
			if err != nil {
				return err
			}
			continue
		}
		switch _, err := decoder.Token(); {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case err != nil:
			return &Fault{lines.line, explain(err, example)}
		}
		depth = 1 - depth
	}
}

func explain(err error, example string) error {
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return settings.ErrEncoding
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%q cannot be of type %s", strings.ToLower(wrong.Field), wrong.Value)
	}
	return fmt.Errorf("expected a JSON object such as %s: %w", example, err)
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
