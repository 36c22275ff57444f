package scip

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Symbol is a scheme, a package's manager, name and version, and a path of
// descriptors such as "shop/Cart#add().", with spaces between.
type Symbol string

// IsLocal reports whether the symbol has meaning only within its document.
func (s Symbol) IsLocal() bool { return strings.HasPrefix(string(s), "local ") }

// IsTypeOrFunction reports whether the last descriptor is that of a type, function or method.
func (s Symbol) IsTypeOrFunction() bool {
	return strings.HasSuffix(string(s), "#") || strings.HasSuffix(string(s), ").")
}

// IsParameter reports whether the symbol is a parameter or a type parameter.
func (s Symbol) IsParameter() bool {
	return strings.HasSuffix(string(s), ")") || strings.HasSuffix(string(s), "]")
}

// Package is the name of the package that defines the symbol.
func (s Symbol) Package() string {
	if parts := strings.SplitN(string(s), " ", 4); len(parts) == 4 {
		return parts[2]
	}
	return ""
}

// Constructed returns the type that a constructor makes, and any other symbol as it is.
func (s Symbol) Constructed() Symbol {
	for _, constructor := range []string{"#`<constructor>`(", "#`<init>`(", "#`.ctor`("} {
		if at := strings.LastIndex(string(s), constructor); at >= 0 && strings.Index(string(s[at:]), ").") == len(s[at:])-2 {
			return s[:at+1]
		}
	}
	return s
}

// Name is the name in the last descriptor.
func (s Symbol) Name() string {
	text := strings.TrimRight(string(s), "#.:/!")
	if strings.HasSuffix(string(s), ").") {
		text = text[:max(strings.LastIndexByte(text, '('), 0)]
	}
	if quoted, ok := strings.CutSuffix(text, "`"); ok {
		return quoted[strings.LastIndexByte(quoted, '`')+1:]
	}
	return text[strings.LastIndexAny(text, " #.:/!])")+1:]
}

// Encoding is the unit in which a document's columns are counted.
type Encoding int

// The encodings.
const (
	Unspecified Encoding = iota
	UTF8
	UTF16
	UTF32
)

// Cut splits a line around an occurrence. It reports false if the line is too short.
func (e Encoding) Cut(line string, o Occurrence) (before, name, after string, ok bool) {
	if e == Unspecified { // Indexers that do not say use either.
		if before, name, after, ok = UTF8.Cut(line, o); ok && name == o.Symbol.Name() {
			return before, name, after, true
		}
		if before, name, after, ok = UTF16.Cut(line, o); ok {
			return before, name, after, true
		}
		e = UTF8
	}
	start, end := e.offset(line, o.Start), e.offset(line, o.End)
	if start < 0 || end < start {
		return "", "", "", false
	}
	return line[:start], line[start:end], line[end:], true
}

// offset turns a column into a byte offset, or -1.
func (e Encoding) offset(line string, column int) int {
	for offset, r := range line + "\n" {
		if column == 0 {
			return offset
		}
		switch e {
		case UTF8:
			column -= utf8.RuneLen(r)
		case UTF16:
			column -= utf16.RuneLen(r)
		default:
			column--
		}
	}
	return -1
}
