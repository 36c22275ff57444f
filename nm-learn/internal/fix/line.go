package fix

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// call is one simple command, as it was typed.
type call struct{ variables, words []string }

// line is the commands of a command line, less those that only filter the output of another.
type line struct {
	calls []call
	// vouched is set when exit code 0 means that every call worked. A pipe or "|| true" hides a failure.
	vouched bool
}

// parse returns no calls for a line that is not plain enough to be compared.
func parse(text string) line {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return line{}
	}
	l := line{vouched: len(file.Stmts) == 1}
	for _, statement := range file.Stmts {
		if !l.add(text, statement) {
			return line{}
		}
	}
	return l
}

func (l *line) add(text string, statement *syntax.Stmt) (plain bool) {
	source := func(node syntax.Node) string { return text[node.Pos().Offset():node.End().Offset()] }
	l.vouched = l.vouched && !statement.Background && !statement.Negated
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			return l.add(text, command.X) && l.add(text, command.Y)
		}
		l.vouched = false
		return l.add(text, command.X)
	case *syntax.DeclClause:
		l.calls = append(l.calls, call{words: strings.Fields(source(command))})
		return true
	case *syntax.CallExpr:
		var c call
		for _, assignment := range command.Assigns {
			c.variables = append(c.variables, source(assignment))
		}
		for _, word := range command.Args {
			c.words = append(c.words, source(word))
		}
		l.calls = append(l.calls, c)
		return len(c.words) > 0
	}
	return false
}

func (c call) equal(other call) bool {
	return slices.Equal(c.variables, other.variables) && slices.Equal(c.words, other.words)
}

func (c call) program() string { return path.Base(c.words[0]) }

// among reports whether a word is in a list that spaces separate.
func among(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// looks reports whether a call only shows something.
func (c call) looks() bool {
	const viewers = `ls cat head tail less grep rg ag find fd tree pwd which whereis type command echo printf env printenv wc stat file
		ps lsof du df diff sed awk jq nl man whoami uname date sleep test [ true`
	const queries = "status log diff show list ls ps logs env info version help freeze branch remote --version -V --help -h"
	return among(viewers, c.program()) || len(c.words) > 1 && among(queries, c.words[1]) || slices.Contains(c.words, "--help")
}

// onlyLooks reports whether a line only shows things, in whatever folder.
func (l line) onlyLooks() bool {
	return slices.ContainsFunc(l.calls, call.looks) && all(l.calls, func(c call) bool { return c.looks() || c.program() == "cd" })
}

// prepares reports whether a call sets something up, and leaves the source as it is.
func (c call) prepares() bool {
	const programs = "cd source . export unset chmod mkdir ln createdb nvm cmake configure autoreconf"
	const verbs = `install i ci sync tidy download get vendor restore require up start migrate db:migrate db:create generate codegen
		build rebuild clean deps setup bootstrap init submodule fetch pull login activate venv`
	const adders = "yarn pnpm bun uv poetry cargo apk rustup"
	const verbAt = 4 // as late as in "python -m pip install"
	return among(programs, c.program()) || slices.ContainsFunc(c.words[1:min(len(c.words), verbAt)], func(word string) bool {
		return among(verbs, word) || word == "add" && among(adders, c.program())
	})
}

func all(calls []call, holds func(call) bool) bool {
	return !slices.ContainsFunc(calls, func(c call) bool { return !holds(c) })
}
