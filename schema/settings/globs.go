package settings

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Globs are patterns for relative paths, with the rules of Python's fnmatch:
// "*" also crosses "/", and a backslash is an ordinary character.
type Globs []glob

type glob struct {
	// prefix is the text before the first wildcard.
	prefix  string
	pattern *regexp.Regexp
}

// Match reports whether any pattern matches the whole path.
func (g Globs) Match(path string) bool {
	return slices.ContainsFunc(g, func(one glob) bool {
		return strings.HasPrefix(path, one.prefix) && one.pattern.MatchString(path)
	})
}

// MayMatchUnder reports whether a path inside the folder could match.
func (g Globs) MayMatchUnder(dir string) bool {
	return slices.ContainsFunc(g, func(one glob) bool {
		return strings.HasPrefix(dir+"/", one.prefix) || strings.HasPrefix(one.prefix, dir+"/")
	})
}

// Sparing returns the patterns less those that match every path that starts with prefix.
func (g Globs) Sparing(prefix string) Globs {
	// No file has this name, so only a pattern for every name matches it.
	return slices.DeleteFunc(slices.Clone(g), func(one glob) bool { return one.pattern.MatchString(prefix + "\x00\x00") })
}

func (g *Globs) read(node *yaml.Node) bool {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	var texts []string
	for _, item := range items {
		if item = dereference(item); item.Kind != yaml.ScalarNode {
			return false
		}
		texts = append(texts, item.Value)
	}
	var ok bool
	*g, ok = compileGlobs(texts)
	return ok
}

func compileGlobs(texts []string) (globs Globs, ok bool) {
	for _, text := range texts {
		text = strings.TrimPrefix(strings.TrimSpace(text), "./")
		pattern, err := regexp.Compile(translate(text))
		if err != nil {
			return nil, false
		}
		if text != "" {
			globs = append(globs, glob{prefix: text[:strings.IndexAny(text+"*", "*?[")], pattern: pattern})
		}
	}
	return globs, true
}

func translate(text string) string {
	var expression strings.Builder
	for i := 0; i < len(text); i++ {
		switch class := classAt(text[i:]); {
		case text[i] == '*':
			expression.WriteString(".*")
		case text[i] == '?':
			expression.WriteString(".")
		case class != "":
			members, negated := strings.CutPrefix(class[1:len(class)-1], "!")
			expression.WriteByte('[')
			if negated {
				expression.WriteByte('^')
			}
			expression.WriteString(regexp.QuoteMeta(members) + "]")
			i += len(class) - 1
		default:
			expression.WriteString(regexp.QuoteMeta(text[i : i+1]))
		}
	}
	return `(?s)^` + expression.String() + `$`
}

// classAt returns the "[...]" that text starts with. Its first member may be "]".
func classAt(text string) string {
	rest, opens := strings.CutPrefix(text, "[")
	rest = strings.TrimPrefix(rest, "!")
	if !opens || rest == "" {
		return ""
	}
	_, after, closes := strings.Cut(rest[1:], "]")
	if !closes {
		return ""
	}
	return text[:len(text)-len(after)]
}
