package secrets

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
)

var (
	//go:embed rules/gitleaks.toml
	gitleaksRules string
	//go:embed rules/own.toml
	ownRules string
)

// pattern is an expression that is compiled when first used, which most never are.
type pattern struct {
	source   string
	compiled func() *regexp.Regexp
}

// namePrefix opens the rules that match an assignment. It is most of their cost, so it is cut off.
const namePrefix = `[\w.-]{0,50}?`

func (p *pattern) UnmarshalText(text []byte) error {
	p.source = string(text)
	p.compiled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.ReplaceAll(p.source, namePrefix, "")) })
	return nil
}

func matchAny(patterns []pattern, text string) bool {
	return slices.ContainsFunc(patterns, func(p pattern) bool { return p.compiled().MatchString(text) })
}

// rule is a rule in gitleaks' format.
type rule struct {
	ID          string
	Description string
	Regex, Path pattern
	SecretGroup int
	Entropy     float64
	Keywords    []string
	Allowlists  []allowlist
}

type allowlist struct {
	Description, Condition, RegexTarget string
	Paths, Regexes                      []pattern
	Stopwords                           []string
}

// allows is given a secret, the whole match around it, and its line.
func (a allowlist) allows(path, secret, match, line string) bool {
	target, lower := secret, strings.ToLower(secret)
	switch a.RegexTarget {
	case "match":
		target = match
	case "line":
		target = line
	}
	isStopped := slices.ContainsFunc(a.Stopwords, func(word string) bool { return strings.Contains(lower, word) })
	if a.Condition == "AND" {
		return (a.Paths == nil || matchAny(a.Paths, path)) && (a.Regexes == nil || matchAny(a.Regexes, target)) && (a.Stopwords == nil || isStopped)
	}
	return isStopped || matchAny(a.Paths, path) || matchAny(a.Regexes, target)
}

// spansLines holds for a rule that must see more than the line of its keyword.
func (r *rule) spansLines() bool { return strings.Contains(r.Regex.source, "(?s:") }

// evidence says what a match of the rule rests on.
func (r *rule) evidence(secret string) evidence {
	lower := strings.ToLower(secret)
	isMarked := slices.ContainsFunc(r.Keywords, func(word string) bool { return strings.HasPrefix(lower, word) })
	switch {
	case r.ID == "generic-api-key", r.ID == "hashicorp-tf-password":
		return byAnyName
	case r.spansLines(), strings.Contains(r.Regex.source, namePrefix) && !isMarked:
		return byVendorName
	case strings.HasPrefix(r.ID, "jwt"), strings.HasPrefix(r.ID, "curl"):
		return bySyntax
	}
	return byShape
}

// isLeftOut names the rules for what is public by design, and those that a closer reading replaces.
func (r *rule) isLeftOut() bool {
	return strings.HasSuffix(r.ID, "-client-id") || strings.Contains(r.ID, "-pub") ||
		slices.Contains([]string{"private-key", "curl-auth-user", "sourcegraph-access-token"}, r.ID)
}

type ruleFile struct {
	Title, MinVersion string
	Allowlist         allowlist
	Rules             []*rule
}

type ruleSet struct {
	ruleFile
	keywords *keywordIndex
}

var loadRules = sync.OnceValue(func() *ruleSet {
	set := new(ruleSet)
	if _, err := toml.Decode(gitleaksRules+"\n"+ownRules, &set.ruleFile); err != nil {
		panic(err) // the text is embedded, and tested
	}
	set.Rules = slices.DeleteFunc(set.Rules, (*rule).isLeftOut)
	set.keywords = indexKeywords(set.Rules)
	return set
})
