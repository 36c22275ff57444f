package settings

import (
	"fmt"
	"math"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Kind is the values that a setting takes.
type Kind struct {
	// Expected completes "set it to".
	Expected string
	form     form
	// names is what a value can point at, which a repository may never choose.
	names string
	// read returns the usual spelling of a value, or false for a wrong one.
	read func(text string) (string, bool)
}

// form is how files and JSON spell a value.
type form int

const (
	textForm form = iota
	switchForm
	numberForm
	listForm
)

// The kinds of setting.
var (
	Switch = &Kind{Expected: "true or false", form: switchForm, read: readSwitch}
	Number = &Kind{Expected: "a number", form: numberForm, read: readNumber(func(float64) bool { return true })}
	Amount = &Kind{Expected: "a number above 0", form: numberForm, read: readNumber(func(n float64) bool { return n > 0 })}
	Age    = &Kind{Expected: "a number with s, m, h or d, such as 30m", read: readAge}
	Word   = &Kind{Expected: "one word", read: readWord}
	Line   = &Kind{Expected: "a line of text", read: readLine}
	// GlobList is spelled as one glob a line.
	GlobList = &Kind{Expected: "a glob or a list of globs", form: listForm, read: readGlobs}
	Path     = &Kind{Expected: "a path", names: "a path", read: readPath}
	Program  = &Kind{Expected: "a shell command", names: "a program", read: func(text string) (string, bool) { return text, true }}
	Address  = &Kind{Expected: "an http or https URL", names: "an address", read: readAddress}
	// Secret values are never shown.
	Secret = &Kind{Expected: "a line of text", names: "a key", read: readLine}
)

// Count is the kind of whole numbers from least up.
func Count(least int) *Kind {
	whole := func(n float64) bool { return n == math.Trunc(n) && n >= float64(least) }
	return &Kind{Expected: fmt.Sprintf("a whole number from %d up", least), form: numberForm, read: readNumber(whole)}
}

// Choice is the kind of one among several words.
func Choice(words ...string) *Kind {
	last := len(words) - 1
	return &Kind{Expected: strings.Join(words[:last], ", ") + " or " + words[last], read: func(text string) (string, bool) {
		text = strings.ToLower(text)
		return text, slices.Contains(words, text)
	}}
}

func readSwitch(text string) (string, bool) {
	switch strings.ToLower(text) {
	case "1", "true", "yes", "on":
		return "true", true
	case "0", "false", "no", "off":
		return "false", true
	}
	return "", false
}

func readNumber(fits func(float64) bool) func(string) (string, bool) {
	const largest = 1 << 53 // beyond it, whole numbers are not exact
	return func(text string) (string, bool) {
		number, err := strconv.ParseFloat(text, 64)
		number = max(-largest, min(number, largest))
		return strconv.FormatFloat(number, 'f', -1, 64), err == nil && !math.IsNaN(number) && fits(number)
	}
}

func readAge(text string) (string, bool) {
	_, ok := ParseAge(text)
	return text, ok
}

func readLine(text string) (string, bool) {
	return text, !strings.ContainsFunc(text, unicode.IsControl)
}

func readPath(text string) (string, bool) {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(text, "~/") {
		text = home + text[1:]
	}
	return text, text != ""
}

func readWord(text string) (string, bool) {
	_, ok := readLine(text)
	return text, ok && !strings.ContainsFunc(text, unicode.IsSpace)
}

func readAddress(text string) (string, bool) {
	address, err := url.Parse(text)
	return text, err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

func readGlobs(text string) (string, bool) {
	_, ok := compileGlobs(strings.Split(text, "\n"))
	return text, ok
}
