package language

import "strings"

// C and C++ headers decorate declarations with macros that only a compiler can
// expand. A word in capitals is taken for one, and blanked, where no type, name
// or value could stand. Function bodies are left as they are.

var (
	cSpecifiers = []string{"static", "extern", "inline", "const", "constexpr", "volatile", "virtual", "explicit", "friend", "typedef", "mutable", "using", "operator", "namespace"}
	cTypeKeys   = []string{"class", "struct", "union", "enum"}
	cBuiltins   = []string{"void", "int", "char", "long", "short", "float", "double", "bool", "unsigned", "signed", "auto"}
)

// macroFinder goes through the declarations of a file.
type macroFinder struct {
	tokens []token
	// statement holds the tokens kept since the last ";" or brace.
	statement []token
	// holdsDeclarations is set when the statement's brace would open a type or a namespace.
	holdsDeclarations bool
	assigned          bool
	parentheses       int
}

func blankMacros(code []byte) string {
	f := macroFinder{tokens: cTokens(string(code))}
	for i := 0; i < len(f.tokens); i++ {
		t := f.tokens[i]
		if last := f.endOfUse(i); isMacroName(t.text) && f.decorates(i, last) {
			start := t.start
			if f.before(1).is(",") {
				start = f.before(1).start
			}
			blank(code[start : f.at(last).start+len(f.at(last).text)])
			i = last
			continue
		}
		if t.is("{") && !f.holdsDeclarations {
			i = f.closing(i, "{", "}")
		}
		f.keep(t)
	}
	return string(code)
}

func isMacroName(word string) bool {
	if strings.HasPrefix(word, "__") {
		return oneOf(word, "__init", "__exit", "__cold", "__always_inline", "__must_check", "__host__", "__device__", "__global__") || isUpperCase(word)
	}
	return len(word) >= 3 && 'A' <= word[0]&^0x20 && isUpperCase(word) && (token{text: word}).isWord()
}

func (f *macroFinder) keep(t token) {
	switch {
	case t.is(";", "{", "}"), t.is(":") && f.before(1).is("public", "private", "protected", "signals", "slots"):
		*f = macroFinder{tokens: f.tokens, statement: f.statement[:0]}
		return
	case t.is("class", "struct", "union", "namespace"):
		f.holdsDeclarations = f.parentheses == 0 && !f.before(1).is("enum")
	case t.is(`"C"`, `"C++"`):
		f.holdsDeclarations = true
	case t.is("("):
		f.parentheses++
		f.holdsDeclarations = f.holdsDeclarations && (f.before(1).is("alignas", "decltype", "__attribute__", "__declspec", "(") || f.withinAngles())
	case t.is(")"):
		f.parentheses--
	case t.is("=") && !f.withinAngles() && !f.before(1).is("operator", "=", "!", "<", ">"):
		f.assigned, f.holdsDeclarations = true, false
	}
	f.statement = append(f.statement, t)
}

func (f *macroFinder) withinAngles() bool {
	const farthest = 200
	depth := 0
	for _, t := range f.statement[max(0, len(f.statement)-farthest):] {
		if t.is("<") {
			depth++
		} else if t.is(">") {
			depth--
		}
	}
	return depth > 0
}

func (f *macroFinder) at(i int) token {
	if i < len(f.tokens) {
		return f.tokens[i]
	}
	return token{opensLine: true}
}

func (f *macroFinder) before(distance int) token {
	if i := len(f.statement) - distance; i >= 0 {
		return f.statement[i]
	}
	return token{}
}

// closing returns the bracket that matches the one at i, or i if none does.
func (f *macroFinder) closing(i int, open, shut string) int {
	depth := 0
	for j := i; j < len(f.tokens); j++ {
		switch text := f.tokens[j].text; {
		case text == open:
			depth++
		case text == shut:
			if depth--; depth == 0 {
				return j
			}
		case text == ";" && open != "{":
			return i
		}
	}
	return i
}

// endOfUse returns the last token of a macro with its arguments.
func (f *macroFinder) endOfUse(i int) int {
	if f.at(i+1).is("(") && isMacroName(f.at(i).text) {
		if last := f.closing(i+1, "(", ")"); last > i+1 {
			return last
		}
	}
	return i
}

// decorates reports whether the word at first, with its arguments up to last, can only be decoration.
func (f *macroFinder) decorates(first, last int) bool {
	previous, next, bare := f.before(1), f.at(last+1), first == last
	switch {
	case f.parentheses > 0 || f.assigned:
		return false
	case previous.is(cTypeKeys...): // class API Name {
		after := f.at(last + 2)
		return next.isWord() && !next.is("final") && (after.is("{", ":", "final", "<", "::") || isMacroName(next.text) && after.isWord())
	case previous.is(","): // template <class T, ENABLE_IF(x)>
		return !bare && next.is(">") && f.statement[0].is("template")
	case previous.is(")", "noexcept", "override") || previous.is("const") && f.before(2).is(")"): // f() NOEXCEPT {
		return next.is("{", ";", "->", ":", "=") || next.isWord()
	case previous.text == "" && next.opensLine: // BEGIN_NAMESPACE on a line of its own
		returnType := bare && next.isWord() && f.at(last+2).is("(") && !isMacroName(next.text)
		return !returnType && !next.is("{", ";", ":", "*", "=")
	case previous.is("*", "&") || previous.isWord() && !previous.is(cSpecifiers...):
		return f.followsType(last, bare)
	}
	return f.precedesType(last + 1)
}

// followsType matches "int CALLBACK f(" and "int count GUARDED_BY(lock);".
func (f *macroFinder) followsType(last int, bare bool) bool {
	next := f.at(last + 1)
	if next.is(";", "=") {
		name, kind := f.before(1), f.before(2)
		return name.isWord() && !name.is(cBuiltins...) &&
			(kind.is("*", "&", ">") || kind.isWord() && !kind.is(cSpecifiers...) && !kind.is(cTypeKeys...))
	}
	return bare && next.isWord() && !isMacroName(next.text) && f.at(last+2).is("(", "::")
}

// precedesType matches "API Type name", where the macro cannot itself be the type.
func (f *macroFinder) precedesType(i int) bool {
	for f.at(i).is("const", "volatile") {
		i++
	}
	switch t := f.at(i); {
	case t.is("operator"):
		return f.at(i + 1).isWord()
	case t.is("~", "template") || t.is(cBuiltins...) || t.is(cSpecifiers...) || t.is(cTypeKeys...):
		return true
	case !t.isWord():
		return false
	}
	for i++; f.at(i).is("::", "<"); i++ {
		if f.at(i).is("<") {
			i = f.closing(i, "<", ">")
		} else if i++; f.at(i).is("operator") {
			return false
		}
	}
	next := f.at(i)
	return next.is("*", "&") || next.isWord() && !(isMacroName(next.text) && f.at(f.endOfUse(i)+1).is(";", "="))
}
