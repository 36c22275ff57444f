package stream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	fastjson "github.com/segmentio/encoding/json"

	"neuralmind/schema/record"
)

// Append adds a record and its line ending to dst, with the type first.
func Append(dst []byte, r record.Record) ([]byte, error) {
	dst = append(append(append(dst, typePrefix...), r.Type()...), '"')
	brace := len(dst)
	dst, err := encode(dst, r)
	if err != nil {
		return nil, fmt.Errorf("encoding a %s record: %w", r.Type(), err)
	}
	if dst[brace+1] == '}' {
		return append(dst[:brace], '}', '\n'), nil
	}
	dst[brace] = ','
	return dst, nil
}

// encode gives the bulk of a build to an encoder that is three times as fast, but lacks the "omitzero" that other records use.
func encode(dst []byte, r record.Record) ([]byte, error) {
	switch r.(type) {
	case record.Edge, *record.Edge, record.Possible, *record.Possible, record.Symbol, *record.Symbol,
		record.Known, record.File, record.Import, record.Uses, record.Card, record.Chunk:
		dst, err := fastjson.Append(dst, r, 0)
		return append(dst, '\n'), err
	}
	buffer := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(r)
	return buffer.Bytes(), err
}

// Writer buffers records. It is safe for concurrent use. The first error sticks,
// and [Writer.Flush] returns it.
type Writer struct {
	mu      sync.Mutex
	out     *bufio.Writer
	scratch []byte
	err     error
}

// NewWriter returns a writer of records to w.
func NewWriter(w io.Writer) *Writer {
	return &Writer{out: bufio.NewWriterSize(w, bufferSize)}
}

// Emit writes a record.
func (w *Writer) Emit(r record.Record) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.scratch, w.err = Append(w.scratch[:0], r)
		w.write(w.scratch)
	}
}

// Pass writes a line as it came.
func (w *Writer) Pass(line Line) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.write(line.Raw)
	w.write([]byte{'\n'})
}

// EmitEncoded writes whole lines that were built with [Append].
func (w *Writer) EmitEncoded(lines []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.write(lines)
}

// Flush sends what is buffered.
func (w *Writer) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = w.out.Flush()
	}
	return w.err
}

func (w *Writer) write(data []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
}
