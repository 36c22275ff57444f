package gitignore

import "strings"

// anyFolders is the segment that matches any number of folders.
const anyFolders = "**"

// splitPattern cuts a pattern at its slashes, apart from those in a class.
func splitPattern(pattern string) (segments []string) {
	start := 0
	for at := 0; at <= len(pattern); {
		size := 1
		if at < len(pattern) {
			size, _ = matchByte(pattern[at:], 0)
		}
		if at == len(pattern) || pattern[at] == '/' || strings.HasPrefix(pattern[at:], `\/`) {
			segment := pattern[start:at]
			if len(segment) > len(anyFolders) && strings.Trim(segment, "*") == "" {
				segment = anyFolders
			}
			segments, start = append(segments, segment), at+size
		}
		at += size
	}
	return segments
}

// matchName compares bytes, not characters, and treats a malformed pattern as matching
// nothing, as git does. It backtracks only to the latest star.
func matchName(pattern, name string) bool {
	var retryPattern, retryName string
	for name != "" {
		if pattern != "" && pattern[0] == '*' {
			pattern = pattern[1:]
			retryPattern, retryName = pattern, name
			continue
		}
		if pattern != "" {
			if size, matched := matchByte(pattern, name[0]); matched {
				pattern, name = pattern[size:], name[1:]
				continue
			}
		}
		if retryName == "" {
			return false
		}
		retryName = retryName[1:]
		pattern, name = retryPattern, retryName
	}
	return strings.TrimLeft(pattern, "*") == ""
}

// matchByte compares a byte with the first element of a pattern, and returns that element's length.
func matchByte(pattern string, b byte) (size int, matched bool) {
	switch pattern[0] {
	case '?':
		return 1, true
	case '[':
		return matchClass(pattern, b)
	case '\\':
		return min(2, len(pattern)), len(pattern) > 1 && pattern[1] == b
	}
	return 1, pattern[0] == b
}

func matchClass(pattern string, b byte) (size int, matched bool) {
	rest := pattern[1:]
	negated := rest != "" && (rest[0] == '!' || rest[0] == '^')
	if negated {
		rest = rest[1:]
	}
	for first := true; rest != ""; first = false {
		if rest[0] == ']' && !first {
			return len(pattern) - len(rest) + 1, matched != negated
		}
		var holds bool
		rest, holds = matchMember(rest, b)
		matched = matched || holds
	}
	return len(pattern), false
}

// matchMember takes a byte, a range or a named set off a class. Nothing is left of a malformed one.
func matchMember(class string, b byte) (rest string, holds bool) {
	if inner, named := strings.CutPrefix(class, "[:"); named {
		name, rest, _ := strings.Cut(inner, "]")
		if name, closed := strings.CutSuffix(name, ":"); closed {
			ranges, known := namedSets[name]
			if !known {
				return "", false
			}
			for ; ranges != ""; ranges = ranges[2:] {
				holds = holds || ranges[0] <= b && b <= ranges[1]
			}
			return rest, holds
		}
	}
	low, rest := cutByte(class)
	high := low
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
		high, rest = cutByte(rest[1:])
	}
	return rest, b == low || low <= b && b <= high
}

func cutByte(class string) (b byte, rest string) {
	if class[0] == '\\' && len(class) > 1 {
		class = class[1:]
	}
	return class[0], class[1:]
}

// namedSets holds the first and last byte of each range.
var namedSets = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f", "digit": "09", "graph": "!~",
	"lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "\t\n\r\r  ", "upper": "AZ", "xdigit": "09AFaf",
}
