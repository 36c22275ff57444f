package language

import (
	"bytes"
	"strings"

	"neuralmind/nm-graph/internal/source"
)

// conditional is an open "#if".
type conditional struct {
	// start is where the current branch begins.
	start int
	// exclusive is set once a branch was kept that no other can follow.
	exclusive bool
	disabled  bool
}

// flattenConditionals blanks "#if" lines, which the grammars accept in only a few
// places. Every branch stays, unless the branches are alternatives for one part of a
// construct, such as two headers for one body; then only the first does.
func flattenConditionals(text string, semicolons bool) []byte {
	code := []byte(text)
	var open []conditional
	for start, end := 0, 0; start < len(text); start = end {
		end = endOfLogicalLine(text, start)
		directive, condition := directiveOf(text[start:end])
		opens, closes := oneOf(directive, "if", "ifdef", "ifndef"), directive == "endif"
		if !opens && !closes && !oneOf(directive, "else", "elif", "elseif", "elifdef", "elifndef") {
			if oneOf(directive, "pragma", "region", "endregion", "nullable", "error", "warning") {
				blank(code[start:end])
			} else if directive == "define" {
				end = hideCommentsInMacro(code, text, start, end)
			}
			continue
		}
		end = endOfOpenComment(text, start, end)
		blank(code[start:end])
		if opens {
			open = append(open, conditional{start: end, disabled: condition == "0"})
		} else if len(open) > 0 {
			open[len(open)-1].endBranch(code[:end], closes, semicolons)
			if closes {
				open = open[:len(open)-1]
			}
		}
	}
	return code
}

// hideCommentsInMacro blanks a macro of several lines from its first comment on,
// since the grammars end a macro at a comment. It returns where the macro ends.
func hideCommentsInMacro(code []byte, text string, start, end int) int {
	comment := strings.Index(text[start:end], "/*")
	if comment < 0 || !strings.Contains(text[start:end], "\\\n") {
		return end
	}
	for from := start; endOfOpenComment(text, from, end) > end; {
		from = endOfOpenComment(text, from, end)
		end = endOfLogicalLine(text, from)
	}
	rest := bytes.TrimRight(code[start+comment:end], "\n")
	blank(rest)
	for i := 1; i < len(rest); i++ {
		if rest[i] == '\n' && rest[i-1] != '\n' {
			rest[i-1] = '\\'
		}
	}
	rest[len(rest)-1] = '0'
	return end
}

func (c *conditional) endBranch(code []byte, last, semicolons bool) {
	if branch := code[c.start:]; c.exclusive || c.disabled {
		blank(branch)
	} else if !last {
		c.exclusive = !standsAlone(string(branch), semicolons)
	}
	c.start, c.disabled = len(code), false
}

// standsAlone reports whether code is whole declarations or statements.
func standsAlone(code string, semicolons bool) bool {
	depth, last := 0, ";"
	for _, t := range cTokens(code) {
		switch last = t.text; last {
		case "(", "{":
			depth++
		case ")", "}":
			depth--
		}
	}
	return depth == 0 && (!semicolons || oneOf(last, ";", "}", ","))
}

func directiveOf(line string) (name, argument string) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), "#")
	if !ok {
		return "", ""
	}
	rest = strings.TrimSpace(rest)
	end := endOfWord(rest, 0)
	argument, _, _ = strings.Cut(rest[end:], "/")
	return rest[:end], strings.TrimSpace(argument)
}

// endOfLogicalLine follows the backslashes that continue a line.
func endOfLogicalLine(text string, start int) int {
	for {
		start = source.Through(text, start, "\n")
		if start == len(text) || !strings.HasSuffix(text[:start], "\\\n") {
			return start
		}
	}
}

// endOfOpenComment extends a line over a block comment that starts in it and ends later.
func endOfOpenComment(text string, start, end int) int {
	if line := text[start:end]; strings.LastIndex(line, "/*") > strings.LastIndex(line, "*/") && !strings.Contains(line, "//") {
		return source.Through(text, end, "*/")
	}
	return end
}

// blank overwrites code with spaces, keeping its lines.
func blank(code []byte) {
	for line := range bytes.SplitSeq(code, []byte{'\n'}) {
		for i := range line {
			line[i] = ' '
		}
	}
}
