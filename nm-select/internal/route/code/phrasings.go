package code

// phrases are the parts that triggers share, each written <name>. One may use those before it.
// Words without meaning, such as "what", "is" and "the", need not be spelled out.
var phrases = [][2]string{
	{"repo", "[in|within|across|throughout|of] [this] [whole|entire] (repo|repository|project|codebase|code base|code|source tree)"},
	{"end", "[anywhere] [<repo>|here]"},
	{"in", "(in|inside|within|under)"},
	{"folder", "[file|folder|directory|dir|package]"},
	{"within", "(<in> <folder> {within} <folder>)"},
	{"type", "(class|struct|type|interface|trait)"},
	{"owner", "((of|on) [<type>] {owner} [<type>]|(in|from) (<type> {owner}|{owner} <type>))"},
	{"home", "((<in>|from) <folder> {in} <folder>|(defined in|declared in|at) <folder> {file})"},
	{"x", "(([{kind} [named|called]] {symbol}|{symbol} {kind}|{owner} 's {symbol} [{kind}]) [<owner>] [<home>])"},
	{"count", "({count} [different|distinct])"},
	{"who", "(who|whom|code|anything|anyone|everything|everyone|[<count>] [other] {among}|<count> (things|symbols))"},
	{"what", "(who|whom|anything|everything|else|[<count>] [other] ({among}|things|symbols))"},
	{"types", "(who|anything|everything|[<count>] [concrete] ({among}|types|things))"},
	{"tests", "([<count>] (tests|unit tests|test cases|test functions|test methods|specs)|[<count>] test {among})"},
	{"where", "(where|everywhere|(places|locations) [where])"},
	{"directly", "[directly|direct]"},
	{"call", "(call|invoke|call into|make calls to|making calls to)"},
	{"called", "[get|getting] <directly> (called|invoked)"},
	{"use", "(use|reference|refer to|depend on|rely on|make use of)"},
	{"used", "[get] <directly> (used|referenced|referred to)"},
	{"extend", "(extend|subclass|inherit [from]|derive from|derived from|embed)"},
	{"top", "[top] [{top}]"},
	{"files", "([{language} [source|code]] files)"},
	{"size", "[(by|in|in terms of|measured in|measured by|ranked by|sorted by) [number|file] {unit} [count|of code]]"},
	{"lately", "[(in|over|across) (last|latest|past|most recent) {commits} commits|(in|over) [git|commit] history|by [number] (commits|commit count|churn)|ever]"},
	{"changed", "(changed|modified|edited|touched|committed|updated|churned)"},
	{"change", "([get] <changed>|change)"},
	{"often", "[usually|often|typically|frequently|commonly|tend to|most often|most frequently|most]"},
	{"unused", "(unused|unreferenced|dead|uncalled|orphaned)"},
	{"things", "({among}|symbols|code|definitions)"},
}

// declaration is a probe whose arguments follow from its slots.
type declaration struct {
	name, reading string
	// among lists what the rows may be asked to be.
	among    string
	examples []string
	triggers []string
}

const (
	amongCode  = "functions,methods,files,places"
	amongTypes = "classes,structs,interfaces,files"
)

var declarations = []declaration{
	{"callers", "what calls {x}", amongCode, []string{"who calls Cart.total", "how many functions call total in shop/cart.py"}, []string{
		"[<who>] [<within>|<repo>] <directly> <call> <x> <directly>",
		"[<count>] [who] <directly> callers <x>",
		"<x> callers",
		"<count> <directly> callers does <x> have",
		"[from] <where> [<within>|<repo>] <x> <called> [from] [<within>]",
		"<where> [<repo>] (we|i|code) <call> <x>",
		"(by|from|in) <who> <x> <called>",
		"[<who>] <x> <called> (by|from|in) [<who>]",
		"is <x> [ever] <called>",
		"does (anything|anyone) <call> <x>",
	}},
	{"call_sites", "the lines that call {x}", "", []string{"call sites of Cart.total", "how many times is total called"}, []string{
		"[<count>] (call sites|callsites|invocations|calls to|calls made to) [to] <x>",
		"<x> (call sites|callsites)",
		"<count> times <x> <called> [<within>]",
		"[<count>] lines <call> <x>",
	}},
	{"callees", "what {x} calls", amongCode, []string{"what does checkout call"}, []string{
		"[<what>] <x> <directly> (call|invoke|call into|make calls to) <directly> [<what>|internally]",
		"<what> does <x> <directly> (call|invoke) <directly>",
		"[<what>] <called> (by|from|in|inside|within|from within) <x> <directly>",
		"[<count>] <directly> callees <x>",
		"<x> callees",
		"[outgoing] calls (made by|made in|made from|from|inside) <x>",
		"calls <x> make",
	}},
	{"users", "what uses {x}", amongCode, []string{"who uses Cart"}, []string{
		"[<who>] [<within>|<repo>] <directly> <use> <x> <directly>",
		"[<count>] (users|dependents) <x>",
		"(usages|references to) <x>",
		"<x> (usages|dependents)",
		"<where> [<within>|<repo>] <x> <used> [from] [<within>]",
		"<where> (we|i|code) <use> <x>",
		"[<who>] <x> <used> (by|in) [<who>]",
		"is <x> [ever|still] <used>",
		"does (anything|anyone) <use> <x>",
	}},
	{"dependencies", "what {x} uses", amongCode, []string{"what does checkout depend on"}, []string{
		"[<what>] <x> <directly> (use|depend on|rely on|refer to) <directly>",
		"<what> does <x> <directly> (use|depend on) <directly>",
		"[<what>] <used> by <x>",
		"[<count>] dependencies <x>",
	}},
	{"importers", "the files that import {x}", "", []string{"which files import shop/cart.py"}, []string{
		"[who|[<count>] (files|modules)] [<within>] import <x>",
		"[<count>] importers <x>",
		"where <x> imported",
	}},
	{"definition", "where {x} is defined", "", []string{"where is Cart defined"}, []string{
		"(where|[in] file) [<within>|<repo>] <x> (defined|declared|located|live) [in|at|<within>]",
		"where <x>",
		"where (can i|i|can we|we) (find|define|declare) [definition] <x>",
		"[where|where (can i|i) find|go to|jump to|locate|location|file (contain|has|hold)] (definition|declaration) <x>",
		"[where] <x> (definition|declaration)",
		"(locate|location|[who|file|module] (define|declare)|file (contain|has|hold)) <x>",
		"[on|at|in] (line|file and line) [number] <x> (defined|declared) [on|at|in]",
		"file <x> in",
	}},
	{"implementation", "where {x} is implemented", "", []string{"where is Cart.total implemented"}, []string{
		"(where|[in] file) <x> implemented [in]",
		"where implementation <x>",
	}},
	{"implementers", "what implements {x}", amongTypes + ",methods", []string{"what implements Store"}, []string{
		"[<types>] [<within>|<repo>] [{depth}] (implement|satisfy|override|conform to|fulfil|fulfill) <x> [{depth}]",
		"[<count>] [{depth}] [concrete] (implementations|implementers|implementors) <x> [exist]",
		"[<count>] <x> (implementations|implementers|implementors)",
		"[<types>] <x> (implemented|overridden) by [<types>]",
		"where <x> overridden",
	}},
	{"subclasses", "what extends {x}", amongTypes, []string{"which classes extend Cart"}, []string{
		"[<types>] [<within>|<repo>] [{depth}] <extend> <x> [{depth}]",
		"[<types>] (inherit|derive) {depth} from <x>",
		"[<count>] [{depth}] (subclasses|child classes|derived classes) <x> [have|exist]",
		"[<count>] <x> subclasses",
		"[<types>] <x> (extended|subclassed|inherited) by [<types>]",
	}},
	{"subtypes", "what implements or extends {x}", amongTypes, []string{"what implements or extends Store"}, []string{
		"[<types>] [{depth}] (implement or <extend>|<extend> or implement) <x> [{depth}]",
		"[<count>] [{depth}] subtypes <x> [have]",
	}},
	{"bases", "what {x} extends", amongTypes, []string{"what does Cart extend"}, []string{
		"[[<count>] {among}] <x> (extend|inherit from|derive from|embed)",
		"(base class|base type|superclass|parent class|supertype) <x>",
		"<x> (base class|superclass|parent class|subclass of)",
	}},
	{"interfaces", "what {x} implements", "interfaces", []string{"what does Cart implement"}, []string{
		"[[<count>] {among}] <x> (implement|satisfy|conform to)",
	}},
	{"tests", "the tests that reach {x}", "files", []string{"which tests reach Cart.total"}, []string{
		"<tests> [<within>] (reach|cover|exercise|hit|touch|test|end up calling|(transitively|eventually) (call|reach)|exist) <x> [transitively|directly or indirectly]",
		"<tests> (for|of) <x>",
		"tests <x>",
		"<tests> [should] [i] [to] run ((if|when|after) [i] (change|modify|edit)|for) <x>",
		"(where|how) <x> tested",
		"where tests (for|of) <x>",
		"is <x> (tested|covered by tests)",
		"[<tests>] <x> (tested|covered|reached|exercised) by [<tests>]",
		"do <tests> (reach|cover|exercise) <x>",
		"<count> tests <x> have",
		"does <x> have tests",
	}},
	{"direct_tests", "the tests that call or use {x} themselves", "files", []string{"which tests call Cart.total"}, []string{
		"<tests> [<within>] <directly> (<call>|<use>) <x> <directly>",
		"<tests> [<within>] (directly (reach|cover|exercise|test) <x>|(reach|cover|exercise|test) <x> directly)",
	}},
	{"changes_with", "the files that are committed with {x}", "", []string{"what changes with shop/cart.py"}, []string{
		"<top> [other] [files|else] <often> (<change>|co-change|cochange|co-changed) <often> ([together|along] with|alongside|at same time as) <x> <often> <lately>",
		"[other] [files|else] <often> <change> (when|whenever) (<x> <change>|(i|we) (change|edit|modify|touch) <x>)",
		"[files] <x> <often> <change> [together|along] with",
		"<top> (co-changes|cochanges|co-change partners|co-changed files) [with] <x>",
	}},
	{"why", "the decisions and commits behind {x}", "", []string{"why Cart.total"}, []string{
		"why <x> [exist|there|here|added|introduced|created|changed|[written|designed|implemented|built|done] (this way|that way|like this|like that|way it|as it)]",
		"why (we|i) (have|need|add|introduce) <x>",
		"(rationale|reason|reasoning|[design] decisions [made|recorded]) [behind|about|on] <x>",
		"explain why <x> exist",
	}},
	{"largest_files", "the largest files", "", []string{"the 5 largest files", "the biggest file by bytes"}, []string{
		"<top> (largest|biggest|longest) [{top}] <files> [<within>|<repo>] <size> [<within>]",
		"<top> <files> [<within>|<repo>] (largest|biggest|longest) <size> [<within>]",
		"<top> <files> [<within>|<repo>] (has|have|with|contain) most {unit} [of code] [<within>]",
		"top [{top}] <files> (by [number|file] {unit} [count|of code]) [<within>]",
	}},
	{"most_changed_files", "the files that most commits changed", "", []string{"the 5 most changed files"}, []string{
		"<top> (most [often|frequently|commonly] <changed>|most-changed|most-modified|most-edited|hottest|highest churn|highest-churn) [{top}] files [<within>|<repo>] <lately>",
		"<top> files [<within>|<repo>] [has|have] (<change> most [often|frequently|times]|most [often|frequently] <changed>) [<within>|<repo>] <lately>",
		"<top> files [<within>|<repo>] (has|have|with) (most|highest) (commits|changes|churn) [<within>|<repo>] <lately>",
		"top [{top}] files by [number] (commits|commit count|churn|changes)",
		"<top> (churn hotspots|hotspots) <lately>",
	}},
	{"unreferenced", "the symbols that nothing refers to", "functions,methods,classes,structs,interfaces,types,constants", []string{"unreferenced symbols", "which functions are never used in shop/"}, []string{
		"[<count>] <unused> <things> [exist] [<within>]",
		"[<count>] [<things>] [<within>|<repo>] (<unused>|(never|not) (used|referenced|called)|(has|have|with) no references|(nothing|nobody|no one) (use|reference|refer to|call)) [anywhere] [<within>]",
	}},
}
