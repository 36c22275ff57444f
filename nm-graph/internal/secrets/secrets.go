// Package secrets finds credentials in a file's text, and judges how likely each is to be real.
//
// It joins gitleaks' rules, which know issuers' formats, with the masker's
// detectors, which know the syntax that passwords and keys are written in.
package secrets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/redact"
)

// Verdict says how likely a value is to be a credential.
type Verdict int

// The verdicts, from the least grave.
const (
	dismissed Verdict = iota
	// Example is a placeholder, a documented sample or test data.
	Example
	Heuristic
	High
)

// evidence is what a match rests on, from the weakest.
type evidence int

const (
	byAnyName    evidence = iota // given to a name such as "password"
	byVendorName                 // given to a name that has an issuer's in it
	bySyntax                     // a private key, a JWT, or part of a URL or a header
	byShape                      // in an issuer's own format
)

const kindAssignment = "generic-secret-assignment"

// Secret is a value in a text.
type Secret struct {
	Kind    string
	Verdict Verdict
	// Start is the offset of Value, which must not be shown.
	Start int
	Value string

	evidence evidence
	// allowed is set when the rule that matched also lists the value as harmless.
	allowed bool
}

func (s Secret) span() span { return span{s.Start, s.Start + len(s.Value)} }

// Preview shows at most four characters and a fifth of the value, from its start.
func (s Secret) Preview() string {
	value := []rune(s.Value)
	return fmt.Sprintf("%s…(%d chars)", string(value[:min(4, len(value)/5)]), len(value))
}

// Find returns the secrets in a file's text, in order.
func Find(path, text string) []Secret {
	candidates := append(loadRules().match(path, text), masked(text)...)
	if len(candidates) == 0 {
		return nil
	}
	slices.SortStableFunc(candidates, func(a, b Secret) int { return cmp.Compare(a.Start, b.Start) })
	in := newFile(path, text)
	var found []Secret
	for _, s := range candidates {
		s.Verdict = in.judge(s)
		switch last := len(found) - 1; {
		case last < 0 || !found[last].span().overlaps(s.span()):
			found = append(found, s)
		case s.outweighs(found[last]):
			found[last] = s
		}
	}
	return slices.DeleteFunc(found, func(s Secret) bool { return s.Verdict == dismissed })
}

// outweighs chooses between two readings of one value. What is inside a private key is part of it.
func (s Secret) outweighs(other Secret) bool {
	if other.Kind == kindPrivateKey || s.evidence == byShape && other.evidence == byShape {
		return false
	}
	if s.evidence != byShape && other.evidence != byShape && s.Verdict != other.Verdict && min(s.evidence, other.evidence) <= byVendorName {
		return s.Verdict > other.Verdict
	}
	return s.evidence >= other.evidence
}

// KeyStore judges a file that is a key store by its name. It reports false for any other.
func KeyStore(path string) (Verdict, bool) {
	if !slices.Contains([]string{"p12", "pfx", "jks"}, strings.ToLower(path[strings.LastIndexByte(path, '.')+1:])) {
		return dismissed, false
	}
	if newFile(path, "").illustrates {
		return Example, true
	}
	return Heuristic, true
}

// masked returns what the masker would hide.
func masked(text string) (found []Secret) {
	for m := range redact.Find(text) {
		s := Secret{Kind: kindOf(m.Kind), Start: m.Start, Value: text[m.Start:m.End], evidence: byShape}
		switch m.Kind {
		case "password", "secret", "token", "api-key":
			s.Kind, s.evidence = kindAssignment, byAnyName
			if _, _, inURL := urlAround(text, s.span()); inURL {
				s.Kind, s.evidence = kindURL, bySyntax
			}
		case "private-key", "jwt", "bearer-token", "basic-auth":
			s.evidence = bySyntax
		}
		found = append(found, s)
	}
	return found
}

func (set *ruleSet) match(path, text string) (found []Secret) {
	var tried []*rule
	for window := range windows(text) {
		tried = tried[:0]
		for r := range set.keywords.rulesIn(text[window.start:window.end]) {
			if !slices.Contains(tried, r) && !r.spansLines() {
				tried = append(tried, r)
				found = append(found, r.match(path, text, window)...)
			}
		}
	}
	for _, r := range set.Rules {
		if r.spansLines() && r.fits(path) && slices.Contains(slices.Collect(set.keywords.rulesIn(text)), r) {
			found = append(found, r.match(path, text, span{0, len(text)})...)
		}
	}
	return found
}

func (r *rule) fits(path string) bool {
	return r.Path.source == "" || r.Path.compiled().MatchString(path)
}

func (r *rule) match(path, text string, window span) (found []Secret) {
	if !r.fits(path) {
		return nil
	}
	for _, groups := range r.Regex.compiled().FindAllStringSubmatchIndex(text[window.start:window.end], -1) {
		at := r.secretIn(groups)
		s := Secret{Kind: kindOf(r.ID), Start: window.start + at.start, Value: text[window.start+at.start : window.start+at.end]}
		if s.evidence = r.evidence(s.Value); entropy(s.Value) <= r.Entropy {
			continue
		}
		match := text[nameStart(text, window.start+groups[0]) : window.start+groups[1]]
		s.allowed = slices.ContainsFunc(r.Allowlists, func(a allowlist) bool { return a.allows(path, s.Value, match, lineOf(text, s.span())) })
		found = append(found, s)
	}
	return found
}

// secretIn picks the group that the rule names, else the first that matched, else the whole match.
func (r *rule) secretIn(groups []int) span {
	for i := 2 * max(1, r.SecretGroup); i < len(groups); i += 2 {
		if r.SecretGroup > 0 || groups[i+1]-groups[i] >= shortestGroup {
			return span{groups[i], groups[i+1]}
		}
	}
	return span{groups[0], groups[1]}
}

// shortestGroup tells a group that holds a secret from one that only repeats a part of it.
const shortestGroup = 8

// nameStart goes back to the start of the name that offset is in.
func nameStart(text string, offset int) int {
	for limit := max(0, offset-50); offset > limit && (isKeyByte(text[offset-1]) || text[offset-1] == '.'); {
		offset--
	}
	return offset
}

// lineOf returns the line that a span is on, or the nearest part of a very long one.
func lineOf(text string, s span) string {
	const reach = 1000
	line := lineAround(text, s, reach, reach)
	return text[line.start:line.end]
}
