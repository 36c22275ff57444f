package redirect

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// expansion stands for a part of a word that only running the command would give. Different parts get different names.
func expansion(written string) []byte { return fmt.Appendf(nil, "${_%x}", written) }

// quoting is how a part of a word is written.
type quoting int

const (
	bare quoting = iota
	single
	double
	expanded
)

// unquoted is a word's value, and where each of its bytes was written. A change
// to a script within a word, as "bash -c" has, can so be made in the word itself.
type unquoted struct {
	text    string
	origins []origin
}

type origin struct {
	span
	// part is the start of the part of the word that holds the byte.
	part    int
	quoting quoting
}

func unquote(word *syntax.Word, script string) unquoted {
	u := unquoter{script: script}
	u.parts(word.Parts, bare)
	return unquoted{string(u.text), u.origins}
}

type unquoter struct {
	script  string
	text    []byte
	origins []origin
}

func (u *unquoter) parts(parts []syntax.WordPart, within quoting) {
	for _, part := range parts {
		at := spanOf(part)
		switch part := part.(type) {
		case *syntax.Lit:
			u.literal(at, within)
			continue
		case *syntax.DblQuoted:
			u.parts(part.Parts, double)
			continue
		case *syntax.SglQuoted:
			if !part.Dollar {
				u.literal(span{at.start + 1, at.end - 1}, single)
				continue
			}
		}
		for _, b := range expansion(at.in(u.script)) {
			u.text, u.origins = append(u.text, b), append(u.origins, origin{at, at.start, expanded})
		}
	}
}

func (u *unquoter) literal(at span, q quoting) {
	for i := at.start; i < at.end; i++ {
		start := i
		if u.script[i] == '\\' && i+1 < at.end && (q == bare || q == double && strings.IndexByte("$`\"\\\n", u.script[i+1]) >= 0) {
			if i++; u.script[i] == '\n' {
				continue
			}
		}
		u.text, u.origins = append(u.text, u.script[i]), append(u.origins, origin{span{start, i + 1}, at.start, q})
	}
}

// outside turns an edit of the value into an edit of the word. One that would
// cross a quote or take in an expansion cannot be made.
func (u unquoted) outside(e edit) edit {
	for e.end-e.start > 1 && e.text != "" && u.text[e.end-1] == e.text[len(e.text)-1] {
		e.end, e.text = e.end-1, e.text[:len(e.text)-1]
	}
	for e.end-e.start > 1 && e.text != "" && u.text[e.start] == e.text[0] {
		e.start, e.text = e.start+1, e.text[1:]
	}
	first, last := u.origins[e.start], u.origins[e.end-1]
	e.span = span{first.start, last.end}
	e.impossible = e.impossible || first.part != last.part || first.quoting == expanded
	inSingle := strings.ReplaceAll(e.text, "'", `'\''`)
	switch first.quoting {
	case bare:
		e.text = "'" + inSingle + "'"
	case single:
		e.text = inSingle
	case double:
		e.text = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(e.text)
	}
	return e
}
