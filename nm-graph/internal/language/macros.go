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
	code   []byte
	tokens []token
	// statement holds the tokens kept since the last ";" or brace.
	statement []token
	// holdsDeclarations is set when the statement's brace would open a type or a namespace.
	holdsDeclarations bool
	assigned          bool
	parentheses       int
	// searched counts the tokens passed in looking for brackets, which junk could make endless.
	searched int
}

func blankMacros(code []byte) string {
	f := macroFinder{code: code, tokens: cTokens(string(code))}
	for i := 0; i < len(f.tokens) && f.searched < 50*len(f.tokens); i++ {
		i = f.step(i)
	}
	return string(code)
}

// step deals with the token at i, and returns the last token that it used.
func (f *macroFinder) step(i int) int {
	t, last := f.tokens[i], f.endOfUse(i)
	switch {
	case isMacroName(t.text) && f.wrapsHeader(i, last):
		f.blank(t, f.at(i+1))
		f.blank(f.at(last), f.at(last))
	case isMacroName(t.text) && f.decorates(i, last):
		if f.before(1).is(",") {
			t = f.before(1)
		}
		f.blank(t, f.at(last))
	case f.isInstantiation(i): // defines nothing, and the grammar lacks it
		last = f.next(i, ";")
		f.blank(t, f.at(last))
	case t.is(":") && f.before(1).is("enum"): // the grammar lacks "enum : int {"
		last = max(i, f.next(i, "{")-1)
		f.blank(t, f.at(last))
	case t.is("{") && !f.holdsDeclarations:
		f.keep(t)
		return f.closing(i, "{", "}")
	default:
		f.keep(t)
		return i
	}
	return last
}

func (f *macroFinder) blank(first, last token) {
	blank(f.code[first.start : last.start+len(last.text)])
}

// next returns the first token after i with the given text, or i if the statement ends before one.
func (f *macroFinder) next(i int, text string) int {
	for j := i + 1; j < len(f.tokens); j++ {
		if f.searched++; f.tokens[j].is(text) {
			return j
		} else if f.tokens[j].is(";", "{", "}") {
			break
		}
	}
	return i
}

func (f *macroFinder) isInstantiation(i int) bool {
	return len(f.statement) == 0 && (f.at(i).is("extern") && f.at(i+1).is("template") || f.at(i).is("template") && f.at(i+1).isWord())
}

// wrapsHeader matches "UNUSED(static int f(void)) {".
func (f *macroFinder) wrapsHeader(first, last int) bool {
	return len(f.statement) == 0 && last > first+5 && f.at(last-1).is(")") && f.at(last+1).is("{", ";") &&
		f.at(first+2).isWord() && (f.at(first+3).isWord() || f.at(first+3).is("*"))
}

func isMacroName(word string) bool {
	if strings.HasPrefix(word, "__") {
		return oneOf(word, "__init", "__exit", "__cold", "__always_inline", "__must_check", "__host__", "__device__", "__global__") || isUpperCase(word)
	}
	return len(word) >= 3 && isUpperCase(word) && (token{text: word}).isWord()
}

func (f *macroFinder) keep(t token) {
	switch {
	case t.is(";", "{", "}"), t.is(":") && f.before(1).is("public", "private", "protected", "signals", "slots"):
		f.statement, f.holdsDeclarations, f.assigned, f.parentheses = f.statement[:0], false, false, 0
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
		f.searched++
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
	case previous.text == "" && !bare && next.is(";"): // DECLARE_FLAG(x);
		return strings.Contains(f.at(first).text, "_")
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
		f.searched++
		if f.at(i).is("<") {
			i = f.closing(i, "<", ">")
		} else if i++; f.at(i).is("operator") {
			return false
		}
	}
	next := f.at(i)
	if next.is("(") { // only a constructor has initializers
		return f.at(f.closing(i, "(", ")") + 1).is(":")
	}
	return next.is("*", "&") || next.isWord() && !(isMacroName(next.text) && f.at(f.endOfUse(i)+1).is(";", "="))
}
