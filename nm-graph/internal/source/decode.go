package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sniffLength is how much of a file is searched for signs that it is binary, as in git.
const sniffLength = 8000

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode turns a file's bytes into UTF-8 in which every line ends in a line
// feed. It reports false for a binary file.
func Decode(data []byte) (string, bool) {
	data = bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))
	if from := encodingOf(data); from != nil {
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return "", false
		}
	}
	if isBinary(data[:min(len(data), sniffLength)]) {
		return "", false
	}
	text := string(data)
	if strings.Contains(text, "\r") {
		text = lineEndings.Replace(text)
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text, true
}

// encodingOf returns nil for sound UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	marked := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case marked("\xff\xfe\x00\x00"), marked("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)
	case marked("\xff\xfe"), marked("\xfe\xff"), looksLikeUTF16(data, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case looksLikeUTF16(data, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	case mostlyUTF8(data):
		return unicode.UTF8 // replaces the stray bytes
	}
	return charmap.Windows1252
}

// looksLikeUTF16 reports whether data opens with ASCII whose high bytes, at the given parity, are zero.
func looksLikeUTF16(data []byte, high int) bool {
	const pairs = 8
	if len(data) < 2*pairs || len(data)%2 != 0 {
		return false
	}
	for i := range pairs {
		if low := data[2*i+1-high]; data[2*i+high] != 0 || low < '\t' || low >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}

func isBinary(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b == 0 {
			return true
		}
		if b < '\t' || '\r' < b && b < ' ' && b != '\x1b' {
			controls++
		}
	}
	return controls > 1+len(head)/20
}
