package transcript

import (
	"iter"
	"regexp"
	"regexp/syntax"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

type grep struct {
	where
	page
	roles
	IgnoreCase bool `long:"ignore-case" description:"Take capital and small letters for the same"`
	Fixed      bool `long:"fixed-strings" description:"PATTERN is plain text"`
	Args       struct {
		Pattern string `positional-arg-name:"PATTERN" required:"yes"`
		IDs     []string
	} `positional-args:"yes"`
}

func (c *grep) compile() (*regexp.Regexp, error) {
	source, flags := c.Args.Pattern, "(?m)"
	if c.Fixed {
		source = regexp.QuoteMeta(source)
	}
	if c.IgnoreCase {
		flags = "(?mi)"
	}
	if _, err := regexp.Compile(source); err != nil {
		return nil, cli.Usagef("%v; use RE2's syntax, or --fixed-strings for plain text", err)
	}
	return regexp.Compile(flags + source)
}

func (c *grep) answer(r request) error {
	pattern, err := c.compile()
	if err != nil {
		return err
	}
	room, err := c.room()
	if err != nil {
		return err
	}
	met, full, needed := 0, false, neededText(pattern)
	return r.each(c.Args.IDs, func(k *kept) error {
		err := k.turns(1, func(turn record.Turn) bool {
			if !c.allow(turn) || !strings.Contains(strings.ToLower(turn.Text), needed) {
				return true
			}
			for number, line := range matching(pattern, turn) {
				if found := k.passage(turn, number, []string{line}); met >= c.Skip {
					if full = !room.take(found); full {
						return false
					}
					r.emit(found)
				}
				met++
			}
			return true
		})
		if full {
			r.emit(record.Rest{Skip: met})
			return errEnough
		}
		return err
	})
}

// neededText returns ASCII, in lower case, that every match holds. Looking for that first is several times quicker.
func neededText(pattern *regexp.Regexp) (longest string) {
	parsed, _ := syntax.Parse(pattern.String(), syntax.Perl) // it compiled
	parts := []*syntax.Regexp{parsed}
	if parsed.Op == syntax.OpConcat {
		parts = parsed.Sub
	}
	for _, part := range parts {
		if text := string(part.Rune); part.Op == syntax.OpLiteral && len(text) == len(part.Rune) && len(text) > len(longest) {
			longest = text
		}
	}
	return strings.ToLower(longest)
}

// matching yields the lines in which a match starts. A line that was wrapped is matched whole.
func matching(pattern *regexp.Regexp, turn record.Turn) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		matches := pattern.FindAllStringIndex(turn.Text, -1)
		if len(matches) == 0 {
			return
		}
		end := 0
		for i, line := range split(turn.Text) {
			end += len(line)
			hit := false
			for len(matches) > 0 && (matches[0][0] < end || end == len(turn.Text)) {
				hit, matches = true, matches[1:]
			}
			if hit && !yield(turn.Line+i, line) {
				return
			}
		}
	}
}
