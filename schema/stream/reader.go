// Package stream reads and writes newline-delimited records.
//
// [Reader] and [Writer] handle lines. [Pipe] adds the framing that every stage
// shares: a stream record first, an end record last, and failure when a stream
// that was opened is never closed.
package stream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	fastjson "github.com/segmentio/encoding/json"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
)

// MaxLine is the longest record, in bytes.
const MaxLine = 64 << 20

const bufferSize = 64 << 10

var (
	byteOrderMark = []byte("\xef\xbb\xbf")
	typePrefix    = []byte(`{"type":"`)
)

// Line is one record, still encoded.
type Line struct {
	Type string
	// Raw has no line ending, and is valid only until the next line is read.
	Raw    []byte
	Number int
}

// Clone returns a line that outlives the next read.
func (l Line) Clone() Line {
	l.Raw = bytes.Clone(l.Raw)
	return l
}

// Errorf returns an error that names the line.
func (l Line) Errorf(format string, args ...any) error {
	return fmt.Errorf("input line %d: %w", l.Number, fmt.Errorf(format, args...))
}

// Decode parses a line as a record of type T.
func Decode[T any](line Line) (T, error) {
	var value T
	// A build decodes tens of megabytes. This decoder is three times as fast, and the standard one explains errors better.
	if fastjson.Unmarshal(line.Raw, &value) == nil {
		return value, nil
	}
	if err := json.Unmarshal(line.Raw, &value); err != nil {
		return value, line.Errorf("bad %q record: %w; docs/records.md describes its keys", line.Type, err)
	}
	return value, nil
}

// Apply decodes a line and hands the record to use. Errors name the line.
func Apply[T any](line Line, use func(T) error) error {
	value, err := Decode[T](line)
	if err != nil {
		return err
	}
	if err := use(value); err != nil {
		return line.Errorf("%w", err)
	}
	return nil
}

// Collect decodes a line and appends the record to list.
func Collect[T any](line Line, list *[]T) error {
	value, err := Decode[T](line)
	*list = append(*list, value)
	return err
}

// Reader splits input into records. It skips blank lines and accepts a
// byte-order mark, CRLF endings, and UTF-16 that starts with such a mark.
type Reader struct {
	in     *bufio.Reader
	long   []byte
	number int
}

// NewReader returns a reader of the records in r.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: bufio.NewReaderSize(r, bufferSize)}
}

// Idle reports whether the next read may have to wait for input.
func (r *Reader) Idle() bool {
	buffered, _ := r.in.Peek(r.in.Buffered())
	return bytes.IndexByte(bytes.TrimLeft(buffered, " \t\r\n"), '\n') < 0
}

// Next returns the next record, or io.EOF.
func (r *Reader) Next() (Line, error) {
	for {
		raw, err := r.readLine()
		if err != nil {
			return Line{}, err
		}
		raw = bytes.TrimSpace(bytes.TrimPrefix(raw, byteOrderMark))
		if len(raw) == 0 {
			continue
		}
		line := Line{Type: typeOf(raw), Raw: raw, Number: r.number}
		if line.Type == "" {
			return line, line.Errorf(`expected one JSON object with a "type" on each line (with jq, add -c), got %.60q`, raw)
		}
		return line, nil
	}
}

// decodeUTF16 is for what Windows PowerShell's > writes.
func (r *Reader) decodeUTF16() error {
	start, err := r.in.Peek(2)
	if len(start) == 0 {
		return err
	}
	if string(start) == "\xff\xfe" || string(start) == "\xfe\xff" {
		decoder := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()
		r.in = bufio.NewReaderSize(decoder.Reader(r.in), bufferSize)
	}
	return nil
}

func (r *Reader) readLine() ([]byte, error) {
	if r.number == 0 {
		if err := r.decodeUTF16(); err != nil {
			return nil, err
		}
	}
	r.number++
	r.long = r.long[:0]
	for {
		part, err := r.in.ReadSlice('\n')
		full := errors.Is(err, bufio.ErrBufferFull)
		if full || len(r.long) > 0 {
			r.long = append(r.long, part...)
			part = r.long
		}
		switch {
		case len(part) > MaxLine:
			return nil, fmt.Errorf("input line %d: longer than the limit of %d MiB; split the record", r.number, MaxLine>>20)
		case full:
			continue
		case errors.Is(err, io.EOF) && len(part) > 0:
			return part, nil
		}
		return part, err
	}
}

// typeOf checks only the outline of the object. Whichever stage consumes the
// record validates it in full, so lines that pass through cost almost nothing.
func typeOf(raw []byte) string {
	if raw[0] != '{' || raw[len(raw)-1] != '}' {
		return ""
	}
	if rest, ok := bytes.CutPrefix(raw, typePrefix); ok {
		if name, _, ok := bytes.Cut(rest, []byte{'"'}); ok && bytes.IndexByte(name, '\\') < 0 {
			return string(name)
		}
	}
	return gjson.GetBytes(raw, "type").Str
}
