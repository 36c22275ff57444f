package settingsfile

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// decodeText returns a file's text, and the encoding that gives the same bytes back.
func decodeText(data []byte) (string, encoding.Encoding, error) {
	saved := encoding.Nop
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		saved = unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		saved = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		saved = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	text, err := saved.NewDecoder().Bytes(data)
	again, _ := saved.NewEncoder().Bytes(text)
	if err != nil || len(text) > 0 && !bytes.Equal(again, data) || bytes.IndexByte(text, 0) >= 0 {
		return "", nil, errors.New("it is not valid text; save it as UTF-8")
	}
	return string(text), saved, nil
}

// newline returns the line ending that text uses.
func newline(text string) string {
	if first, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// nextLine returns the start of the line after the one that holds offset.
func nextLine(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

// indentAt returns the indentation of the line that holds offset.
func indentAt(text string, offset int) string {
	line := text[lineStart(text, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// spliceLines puts lines in place of the whole lines from start to end. Text that
// had no final newline still has none.
func spliceLines(text string, start, end int, lines ...string) string {
	eol := newline(text)
	head, tail := text[:start], text[end:]
	if head != "" && !strings.HasSuffix(head, "\n") {
		head += eol
	}
	for _, line := range lines {
		head += line + eol
	}
	if tail == "" && text != "" && !strings.HasSuffix(text, "\n") {
		return strings.TrimSuffix(head, eol)
	}
	return head + tail
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
