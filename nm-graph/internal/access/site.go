package access

import (
	"iter"
	"strconv"
	"strings"
)

// Role says what code does with a path.
type Role byte

// The roles.
const (
	Called     Role = 'c' // the path ends in the call
	Referenced Role = 'r'
	Extended   Role = 'b' // the path is a base type
)

// Site is one place where code uses a path.
type Site struct {
	Line int
	Role Role
	Path Path
}

// Append adds the site to a list of them.
func (s Site) Append(list []byte) []byte {
	if len(list) > 0 {
		list = append(list, ' ')
	}
	return append(append(strconv.AppendInt(list, int64(s.Line), 10), byte(s.Role)), s.Path...)
}

// Sites yields what [Site.Append] wrote, and skips what it cannot have.
func Sites(list string) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for text := range strings.SplitSeq(list, " ") {
			digits := strings.IndexFunc(text, func(r rune) bool { return r < '0' || r > '9' })
			line, err := strconv.Atoi(text[:max(digits, 0)])
			if err == nil && !yield(Site{line, Role(text[digits]), Path(text[digits+1:])}) {
				return
			}
		}
	}
}
