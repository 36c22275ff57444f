package read

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"neuralmind/schema/record"
)

const (
	headSize     = 64 << 10
	maxLine      = 16 << 20
	progressStep = 1 << 20
)

// settleEncoding sets Encoding, if no flag did. A byte-order mark overrides it.
func (f *File) settleEncoding() error {
	if f.Encoding != "" {
		return nil
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	in := bufio.NewReaderSize(file, headSize)
	start, _ := in.Peek(4)
	switch {
	case bytes.HasPrefix(start, []byte("\xff\xfe")), len(start) == 4 && start[0] != 0 && start[1] == 0:
		f.Encoding = "utf-16le"
	case bytes.HasPrefix(start, []byte("\xfe\xff")), len(start) == 4 && start[0] == 0 && start[1] != 0:
		f.Encoding = "utf-16be"
	default:
		f.Encoding = "utf-8"
		if _, err = io.Copy(io.Discard, transform.NewReader(in, encoding.UTF8Validator)); errors.Is(err, encoding.ErrInvalidUTF8) {
			f.Encoding, err = "windows-1252", nil
			f.Notef("It is not UTF-8, so it was read as Windows-1252; --encoding names another.")
		}
	}
	return err
}

// text hands over the file as UTF-8. Progress is nil for a mere look.
func (f *File) text(progress func(record.Progress), use func(io.Reader) error) error {
	if err := f.settleEncoding(); err != nil {
		return err
	}
	charset, err := htmlindex.Get(f.Encoding)
	if err != nil {
		return fmt.Errorf("--encoding does not know %q; try utf-8, utf-16, windows-1252 or shift_jis", f.Encoding)
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	var in io.Reader = file
	if info, err := file.Stat(); err == nil && progress != nil {
		in = &meter{Reader: file, size: info.Size(), progress: progress}
	}
	return use(transform.NewReader(bufio.NewReaderSize(in, headSize), unicode.BOMOverride(charset.NewDecoder())))
}

func (f *File) head() (head string, err error) {
	err = f.text(nil, func(in io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(in, headSize))
		head = string(data)
		return err
	})
	return head, err
}

type meter struct {
	io.Reader
	done, size int64
	progress   func(record.Progress)
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	before := m.done / progressStep
	if m.done += int64(n); m.done/progressStep > before {
		m.progress(record.Progress{Task: "megabytes", Done: int(before + 1), Total: int(m.size / progressStep)})
	}
	return n, err
}

// lineReader reads lines that end in LF, CRLF or CR.
type lineReader struct {
	*bufio.Scanner
	number int
}

func newLineReader(in io.Reader) *lineReader {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(make([]byte, headSize), maxLine)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := bytes.IndexAny(data, "\r\n")
		switch {
		case end < 0 && atEOF && len(data) > 0:
			return len(data), data, nil
		case end < 0, end == len(data)-1 && data[end] == '\r' && !atEOF:
			return 0, nil, nil
		case bytes.HasPrefix(data[end:], []byte("\r\n")):
			return end + 2, data[:end], nil
		}
		return end + 1, data[:end], nil
	})
	return &lineReader{Scanner: scanner}
}

func (r *lineReader) next() (string, bool) {
	if !r.Scan() {
		return "", false
	}
	r.number++
	// Files that were joined have byte-order marks inside, and DOS ends a file with Ctrl-Z.
	return strings.TrimSuffix(strings.TrimPrefix(r.Text(), "\uFEFF"), "\x1a"), true
}

func (r *lineReader) failure() error {
	if errors.Is(r.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d MB", r.number+1, maxLine>>20)
	}
	return r.Err()
}

// eachLine hands over the lines that are not blank.
func (f *File) eachLine(progress func(record.Progress), use func(number int, line string) error) error {
	return f.text(progress, func(in io.Reader) error {
		lines := newLineReader(in)
		for line, ok := lines.next(); ok; line, ok = lines.next() {
			if line = strings.TrimSpace(line); line == "" {
				continue
			}
			if err := use(lines.number, line); err != nil {
				return err
			}
		}
		return lines.failure()
	})
}
