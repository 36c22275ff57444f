// Package code declares the built-in probes about code, and matches questions to them.
package code

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-select/internal/route/declared"
	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

// synonyms gives, by argument, the value that a call has for each other spelling.
var synonyms = map[string]map[string]string{
	"count":    {"number of": "how many", "count": "how many", "total number of": "how many"},
	"kind":     {"func": "function", "helper": "function", "helper function": "function", "decorator": "function", "trait": "interface", "protocol": "interface", "contract": "interface", "base class": "class", "abstract class": "class", "property": "field", "attribute": "field", "const": "constant", "var": "variable"},
	"unit":     {"loc": "lines", "length": "lines", "size": "bytes", "size on disk": "bytes", "byte size": "bytes", "size in bytes": "bytes"},
	"depth":    {"direct": "directly", "immediate": "directly", "transitive": "transitively", "recursively": "transitively", "directly or indirectly": "transitively", "direct and indirect": "transitively"},
	"language": {"source": "code", "golang": "go", ".go": "go", ".py": "python", "c++": "cpp", "c#": "csharp"},
}

const (
	// namePattern is one word that is no mere number or sign.
	namePattern = `\S*[\pL_]\S*`
	maxTop      = 100
	maxCommits  = 1_000_000
)

func enum(name, values string) record.Argument {
	a := record.Argument{Name: name, Kind: record.ArgumentEnum, Values: strings.Split(values, ","), Optional: true}
	spelled := len(a.Values)
	for synonym := range synonyms[name] {
		a.Values = append(a.Values, synonym)
	}
	slices.Sort(a.Values[spelled:])
	return a
}

func (d declaration) probe(expand *strings.Replacer) record.Probe {
	p := record.Probe{Name: d.name, Description: strings.ReplaceAll(d.reading, "{x}", "a symbol"), Examples: d.examples}
	for _, trigger := range d.triggers {
		if !strings.HasPrefix(trigger, "is ") && !strings.HasPrefix(trigger, "do") {
			trigger = "[<repo>] " + trigger
		}
		p.Triggers = append(p.Triggers, expand.Replace(trigger+" <end>"))
	}
	all := strings.Join(p.Triggers, " ")
	p.Arguments = slices.DeleteFunc([]record.Argument{
		{Name: "symbol", Kind: record.ArgumentPattern, Pattern: namePattern},
		{Name: "owner", Kind: record.ArgumentPattern, Pattern: `[\pL_][\pL\d_]*`, Optional: true},
		enum("kind", "function,method,class,struct,interface,enum,type,module,field,constant,variable,macro,file,symbol"),
		{Name: "file", Kind: record.ArgumentPattern, Pattern: namePattern, Optional: true},
		{Name: "in", Kind: record.ArgumentPattern, Pattern: namePattern, Optional: true},
		{Name: "within", Kind: record.ArgumentPattern, Pattern: namePattern, Optional: true},
		enum("among", d.among),
		enum("count", "how many"),
		enum("depth", "directly,transitively"),
		enum("unit", "lines,bytes"),
		enum("language", "code,test,go,python,javascript,typescript,java,kotlin,scala,swift,rust,ruby,php,c,cpp,csharp,lua,elixir,bash"),
		{Name: "top", Kind: record.ArgumentInteger, Min: new(int64(1)), Max: new(int64(maxTop)), Optional: true},
		{Name: "commits", Kind: record.ArgumentInteger, Min: new(int64(1)), Max: new(int64(maxCommits)), Optional: true},
	}, func(a record.Argument) bool { return !strings.Contains(all, "{"+a.Name+"}") })
	return p
}

// Listed returns the built-in probes without their triggers, which are too long to read.
func Listed() []record.Probe {
	listed := expanded()
	for i := range listed {
		listed[i].Triggers = nil
	}
	return listed
}

func expanded() (probes []record.Probe) {
	var pairs []string
	for _, phrase := range phrases {
		pairs = append(pairs, "<"+phrase[0]+">", strings.NewReplacer(pairs...).Replace(phrase[1]))
	}
	expand := strings.NewReplacer(pairs...)
	for _, d := range declarations {
		probes = append(probes, d.probe(expand))
	}
	return probes
}

var menu = sync.OnceValue(func() declared.Menu { return declared.SlotsOnly(expanded()) })

// Match is a [question.Matcher].
func Match(q question.Question) question.Outcome {
	outcome := menu().Match(withMarks(q))
	if r := outcome.Refusal; r != nil {
		r.Reason = strings.ReplaceAll(r.Reason, "text that matches "+namePattern, "a name") + `; to search the code, use "neuralmind query"`
	}
	if outcome.Call != nil {
		settle(outcome.Call, q)
	}
	return outcome
}

// withMarks gives back the "!" or "?" that ends a Ruby or Elixir name, since "save!" is not "save".
func withMarks(q question.Question) question.Question {
	q.Tokens = slices.Clone(q.Tokens)
	for i, t := range q.Tokens {
		rest := strings.TrimSpace(q.Text[t.End:])
		if !t.Quoted && (strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "?") && len(rest) > 1) && q.Text[t.End] == rest[0] {
			q.Tokens[i].Text += rest[:1]
		}
	}
	return q
}

// settle respells a call's arguments as the plans take them, and gives it its reading.
func settle(call *record.Call, q question.Question) {
	arguments := call.Arguments
	for name, text := range arguments {
		arguments[name] = cmp.Or(synonyms[name][text], text)
	}
	if owner := arguments["owner"]; owner != "" {
		arguments["symbol"] = owner + "." + arguments["symbol"]
		delete(arguments, "owner")
	}
	if ranks := strings.HasSuffix(call.Probe, "_files") || call.Probe == "changes_with"; ranks && arguments["top"] == "" && asksForOne(q) {
		arguments["top"] = "1"
	}
	d := declarations[slices.IndexFunc(declarations, func(d declaration) bool { return d.name == call.Probe })]
	subject := strings.TrimSpace(arguments["kind"] + " " + arguments["symbol"])
	if file := cmp.Or(arguments["file"], arguments["in"]); file != "" {
		subject += " in " + file
	}
	call.Reading = strings.ReplaceAll(d.reading, "{x}", subject)
	for _, detail := range [][2]string{
		{"depth", "%"}, {"among", "as %"}, {"language", "% files only"}, {"within", "within %"},
		{"unit", "by %"}, {"commits", "in the last % commits"}, {"top", "top %"}, {"count", "counted"},
	} {
		if text := arguments[detail[0]]; text != "" {
			call.Reading += ", " + strings.ReplaceAll(detail[1], "%", text)
		}
	}
}

// asksForOne tells "which file changes" from "which files change" and "what changes with the file".
func asksForOne(q question.Question) bool {
	for _, t := range q.Tokens {
		if t.Word == "file" || t.Word == "files" || t.Word == "with" || t.Word == "when" {
			return t.Word == "file"
		}
	}
	return false
}
