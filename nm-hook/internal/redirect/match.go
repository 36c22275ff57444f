package redirect

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxDepth is how many shells within shells are looked into.
const maxDepth = 4

// edit is a change that a rule asks for.
type edit struct {
	span
	text string
	// impossible is set when it cannot be written into the command.
	impossible bool
}

// search is one rule being matched against one script.
type search struct {
	Rule
	script string
	// outer names the programs that the script is run through.
	outer []string
	depth int
}

func (s search) edits(file *syntax.File) (edits []edit) {
	var statements []*syntax.Stmt // those that the walk has entered
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Stmt:
			statements = slices.DeleteFunc(statements, func(left *syntax.Stmt) bool { return !left.End().After(node.Pos()) })
			statements = append(statements, node)
		case *syntax.CallExpr:
			edits = append(edits, s.inCommand(newCommand(node, s.script), s.reach(node, statements))...)
		}
	}
	return edits
}

// reach returns how far a pattern may match from a command: to its own end, unless
// the pattern speaks of a pipe or a list, and then to the end of the one that it is in.
func (s search) reach(call *syntax.CallExpr, statements []*syntax.Stmt) syntax.Node {
	var node syntax.Node = call
	if !strings.Contains(s.Pattern, `\|`) && !strings.Contains(s.Pattern, "[|]") && !strings.Contains(s.Pattern, "&&") {
		return node
	}
	for _, statement := range slices.Backward(statements[:len(statements)-1]) {
		joined, ok := statement.Cmd.(*syntax.BinaryCmd)
		if !ok {
			break
		}
		node = joined
	}
	return node
}

func (s search) inCommand(c command, reach syntax.Node) (edits []edit) {
	programs := c.programs()
	for i, at := range programs {
		own := span{c.spans[at].start, spanOf(c.call).end}
		if i+1 < len(programs) {
			own.end = c.spans[programs[i+1]].start
		}
		if s.pattern != nil {
			edits = append(edits, s.byPattern(own, reach)...)
		} else if s.names(c.words[at:]) && !s.obeyed(c, at) {
			edits = append(edits, edit{span: span{c.spans[at].start, c.spans[at+len(s.program)-1].end}, text: s.Replacement})
		}
		s.outer = append(slices.Clip(s.outer), path.Base(c.words[at]))
		if word := c.script(at); word != nil && s.depth < maxDepth {
			edits = append(edits, s.inWord(unquote(word, s.script))...)
		}
	}
	return edits
}

func (s search) inWord(word unquoted) (edits []edit) {
	file, err := parse(word.text)
	if err != nil {
		return nil
	}
	s.script, s.depth = word.text, s.depth+1
	for _, e := range s.edits(file) {
		edits = append(edits, word.outside(e))
	}
	return edits
}

// names reports whether words start with the rule's program, by whatever path.
func (s search) names(words []string) bool {
	return len(words) >= len(s.program) && slices.Equal(words[1:len(s.program)], s.program[1:]) &&
		(words[0] == s.program[0] || path.Base(words[0]) == s.program[0])
}

// obeyed reports whether the program at a position is already part of the
// replacement, or is run through the program that the replacement starts with.
func (s search) obeyed(c command, at int) bool {
	for start := max(0, at-len(s.replacement)+1); start <= at; start++ {
		if len(c.words)-start >= len(s.replacement) && slices.EqualFunc(c.words[start:start+len(s.replacement)], s.replacement, sameWord) {
			return true
		}
	}
	return s.replacement[0] != "env" && slices.Contains(s.outer, s.replacement[0])
}

// sameWord takes "./.venv/bin/python" or a full path for ".venv/bin/python".
func sameWord(written, wanted string) bool {
	return written == wanted || strings.HasSuffix(written, "/"+strings.TrimPrefix(wanted, "./"))
}

// byPattern finds the matches that start within a program's own words. "^" is at its name.
func (s search) byPattern(own span, reach syntax.Node) (edits []edit) {
	from := own.start
	text := s.script[from:spanOf(reach).end]
	for _, groups := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
		e := edit{span: span{from + groups[0], from + groups[1]}, text: string(s.pattern.ExpandString(nil, s.template, text, groups))}
		wraps := groups[0] == 0 && slices.ContainsFunc(s.outer, func(outer string) bool { return outer != "env" && strings.HasPrefix(e.text, outer+" ") })
		if e.start < e.end && e.start < own.end && !wraps && !s.alreadyHas(e) && !cutsQuote(reach, from, e.span) {
			edits = append(edits, e)
		}
	}
	return edits
}

// alreadyHas reports whether the matched text already stands within its replacement.
func (s search) alreadyHas(e edit) bool {
	for before := range min(len(e.text), e.start+1) {
		if strings.HasPrefix(e.text[before:], e.in(s.script)) && strings.HasPrefix(s.script[e.start-before:], e.text) {
			return true
		}
	}
	return false
}

// cutsQuote reports whether a match starts or ends within a quote, expansion, comment or here-document that opens after from.
func cutsQuote(reach syntax.Node, from int, match span) bool {
	for node := range syntax.Preorder(reach) {
		switch inner := node.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted, *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ParamExp, *syntax.ArithmExp, *syntax.Comment:
		case *syntax.Redirect:
			if node = inner.Hdoc; inner.Hdoc == nil {
				continue
			}
		default:
			continue
		}
		if at := spanOf(node); at.start >= from && (at.splitBy(match.start) || at.splitBy(match.end)) {
			return true
		}
	}
	return false
}
