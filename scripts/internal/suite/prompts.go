package suite

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed offtopic.txt
var offTopic string

// subjects groups repositories whose questions could fairly be asked of each
// other, so that those are not counted as off topic. It is model-labelled.
var subjects = map[string][]string{
	"alamofire": {"http"}, "gin": {"http"}, "requests": {"http"}, "sinatra": {"http"}, "flask": {"http"},
	"laravel-framework": {"http", "data", "terminal"},
	"gson":              {"data"}, "serde": {"data"}, "zod": {"data"}, "dapper": {"data"},
	"click": {"terminal"}, "rich": {"terminal"}, "fmtlib": {"terminal"}, "lazy.nvim": {"terminal"},
}

// The number of off-topic prompts of each kind that a repository is asked.
const (
	generalPrompts = 14
	foreignPrompts = 7
)

// PromptKind says what a prompt is about.
type PromptKind string

// The kinds of prompt.
const (
	OnTopic PromptKind = "its own questions"
	General PromptKind = "small talk and other subjects"
	Foreign PromptKind = "other repositories' questions"
)

// Prompt is something that a user might type while working in a repository.
type Prompt struct {
	Text string
	Kind PromptKind
}

// Asked is the prompts for one repository.
type Asked struct {
	Set
	Prompts []Prompt
}

// Halves splits repositories and prompts alike into a half to fit on and a half to report on.
func Halves(all []Set) (tuning, heldOut []Asked) {
	var names []string
	var sets [2][]Set
	for _, set := range all {
		if !slices.Contains(names, set.Name) {
			names = append(names, set.Name)
		}
		half := slices.Index(names, set.Name) % 2
		sets[half] = append(sets[half], set)
	}
	var general [2][]string
	for i, line := range strings.Split(strings.TrimSpace(offTopic), "\n")[1:] {
		general[i%2] = append(general[i%2], line)
	}
	return ask(sets[0], general[0]), ask(sets[1], general[1])
}

func ask(sets []Set, general []string) []Asked {
	var all []Asked
	for i, set := range sets {
		asked := Asked{Set: set}
		for _, question := range set.Questions {
			asked.Prompts = append(asked.Prompts, Prompt{question.Text, OnTopic})
		}
		var foreign []string
		for _, other := range sets {
			related := slices.ContainsFunc(subjects[other.Name], func(s string) bool { return slices.Contains(subjects[set.Name], s) })
			for _, question := range other.Questions {
				if other.Name != set.Name && !related {
					foreign = append(foreign, question.Text)
				}
			}
		}
		asked.Prompts = slices.Concat(asked.Prompts, spaced(general, i, generalPrompts, General), spaced(foreign, i, foreignPrompts, Foreign))
		all = append(all, asked)
	}
	return all
}

// spaced takes n texts at even steps, starting further along for each repository.
func spaced(texts []string, start, n int, kind PromptKind) []Prompt {
	var prompts []Prompt
	for i := range min(n, len(texts)) {
		prompts = append(prompts, Prompt{texts[(start+i*len(texts)/n)%len(texts)], kind})
	}
	return prompts
}
