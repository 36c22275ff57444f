package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
)

// rustMacro looks a macro up as "name!", since macros have names of their own.
func rustMacro(w *walker, n node) path {
	macro, tokens := n.Field("macro"), n.Child("token_tree")
	if macro.Leaf() {
		w.callWith(n, w.refer(macro, access.Name(macro.Text()+"!")), access.AnyCount)
	} else {
		w.callWith(n, w.value(macro), access.AnyCount)
	}
	return rustMacroArguments(w, macro.Text(), tokens)
}

func rustMacroArguments(w *walker, macro string, tokens node) path {
	if w.routine == nil || strings.Contains(macro, "quote") || macro == "stringify" || macro == "cfg" {
		return unknown
	}
	switch value := w.within(tokens, rustTokens); macro {
	case "vec":
		return access.List.Of(value)
	case "format":
		return outside
	}
	return unknown
}

// rustTokens reads chains such as "a::b(c).d()?" in the arguments of a macro, which
// the grammar leaves unparsed. Braces are skipped: they may hold any syntax.
func rustTokens(w *walker, tokens node) path {
	if tokens.First().Is("{") {
		return unknown
	}
	defer w.closeScope(w.openScope())
	chain := rustChain{walker: w, value: unknown}
	end := tokens.Start() + 1
	for token := range tokens.Children() {
		if token.Start() >= end && !isComment(token) {
			chain.add(token, strings.TrimSpace(w.text.All[end:token.Start()]))
		}
		end = token.End()
	}
	return chain.value
}

// rustChain is the expression that the tokens so far end in.
type rustChain struct {
	*walker
	value path
	// previous is the token before.
	previous node
	// inBars is set among the parameters of a closure.
	inBars bool
}

// add takes a token, with the punctuation and keywords before it.
func (c *rustChain) add(token node, marks string) {
	if strings.HasPrefix(marks, "?") {
		c.value, marks = c.value.Then(access.Await), strings.TrimSpace(marks[1:])
	}
	c.inBars = c.inBars != (strings.Count(marks, "|")%2 == 1)
	switch isWord := token.Is("identifier"); {
	case c.inBars:
		for name := range token.Walk() {
			if name.Is("identifier") && !startsUpper(name) {
				c.bind(name.Text(), unknown)
			}
		}
		c.value = unknown
	case token.Is("token_tree"):
		c.value = c.brackets(token, marks)
	case isWord && (marks == "." || marks == "::"):
		c.value = c.member(c.value, token)
	case isWord && (strings.HasSuffix(marks, ".") || strings.HasSuffix(marks, "::")):
		c.value = c.member(unknown, token)
	case token.Is("integer_literal") && marks == ".":
		c.value = c.value.Member(token.Text())
	case isWord && startsUpper(token), isWord && c.local(token.Text()) != nil && !c.precedes(token, "::"), isWord && c.precedes(token, "("):
		c.value = rustName(c.walker, token)
	case c.precedes(token, "::"):
		c.value = access.Name(token.Text())
	case token.Is("self"):
		c.value = access.This
	case token.Is("string_literal"):
		c.value = outside
	default:
		c.value = unknown
	}
	c.previous = token
}

func (c *rustChain) precedes(token node, text string) bool {
	return strings.HasPrefix(c.text.All[token.End():], text)
}

func (c *rustChain) brackets(tokens node, marks string) path {
	if marks == "!" && c.previous.Is("identifier") {
		c.callWith(tokens, c.refer(tokens, access.Name(c.previous.Text()+"!")), access.AnyCount)
		return rustMacroArguments(c.walker, c.previous.Text(), tokens)
	}
	value := unknown
	if marks == "" && tokens.First().Is("(") && c.previous.Is("identifier") {
		value = c.callWith(tokens, c.value, access.AnyCount)
	} else if marks == "" && tokens.First().Is("[") && c.previous.Exists() {
		value = c.value.Then(access.Index)
	}
	c.within(tokens, rustTokens)
	return value
}
