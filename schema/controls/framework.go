// Package controls knows how text cites the controls of compliance frameworks.
// Listings and searches share it, so that they agree on what counts.
package controls

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"neuralmind/schema/cli"
)

// Framework says how the controls of one standard are cited.
type Framework struct {
	name string
	// spellings are what --framework takes, in lower case and without punctuation.
	spellings []string
	// cues spare the patterns every line that holds none of them, in lower case.
	cues []string
	// citation matches a marker and then, as its group, a list of ids. id matches one of them.
	citation, id *regexp.Regexp
	// further, if set, matches ids that count anywhere on a line with a citation.
	further *regexp.Regexp
}

// maxAsked bounds the work for a pasted log.
const maxAsked = 4

// nearby lets a few words stand between a marker and its id.
const nearby = `\b.{0,32}?\b`

// All lists the frameworks.
var All = sync.OnceValue(func() []Framework {
	const isoID = `(?-i:A)\.\d+(?:\.\d+)+`
	return []Framework{
		Framework{name: "CMMC", spellings: []string{"cmmc"}, cues: []string{".l1-", ".l2-"}}.
			cited(`(?:CMMC[:\s]+)?`, `[A-Z]{2,3}\.L[12]-\d+(?:\.\d+)+`),
		Framework{name: "NIST", spellings: []string{"nist", "nist80053", "nistsp80053"}, cues: []string{"nist"}}.
			cited(`\bNIST(?:\s+SP\s+800-53)?[:\s]+`, `[A-Z]{2}-\d+(?:\([^)]+\))*`),
		Framework{name: "SOX ITGC", spellings: []string{"sox", "soxitgc", "itgc"}, cues: []string{"itgc-"}}.
			cited(`(?:SOX[:\s]+)?`, `ITGC-[A-Z]{2}-\d{3}`),
		Framework{name: "HIPAA", spellings: []string{"hipaa"}, cues: []string{"164."}}.
			cited(`(?:HIPAA[:\s]+)?`, `\b164\.\d{3}(?:\([^)]+\))+`),
		Framework{name: "ISO 27001", spellings: []string{"iso", "iso27001"}, cues: []string{"27001", "compliance"},
			further: regexp.MustCompile(isoID)}.
			cited(`\b(?:ISO\s*27001|Compliance)`+nearby, isoID),
		// Only the real series count further along, or a label's "TLS1.2" would be a control.
		Framework{name: "SOC2", spellings: []string{"soc2", "soc"}, cues: []string{"soc", "compliance"},
			further: regexp.MustCompile(`(?:CC|PI|[ACP])\d+\.\d+`)}.
			cited(`\b(?:SOC\s*2|Compliance)`+nearby, `(?-i:[A-Z]{1,3})\d+\.\d+`),
	}
})

func (f Framework) cited(marker, id string) Framework {
	f.citation = regexp.MustCompile(`(?i)` + marker + `(` + id + `(?:\s*,\s*` + id + `)*)(?:[:\s]|$)`)
	f.id = regexp.MustCompile(`(?i)` + id)
	return f
}

var idShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:[A-Z]{2,3}\.L[12]-|ITGC-[A-Z]{2}-|[A-Z]{2}-|A\.|164\.|(?:CC|PI|[ACP])\d+\.)\d+(?:\.\d+|\(\w+\))*`)
})

// Asked returns, in upper case, the words of a question that may be ids. They need no marker.
func Asked(question string) []string {
	for i := 1; i < len(question); i++ { // few questions are worth compiling the pattern
		if (question[i-1] == '.' || question[i-1] == '-') && '0' <= question[i] && question[i] <= '9' {
			return idShape().FindAllString(strings.ToUpper(question), maxAsked)
		}
	}
	return nil
}

func (f Framework) cuedBy(lower string) bool {
	return slices.ContainsFunc(f.cues, func(cue string) bool { return strings.Contains(lower, cue) })
}

// Named reads a name as people spell it, such as "SOC 2" or "iso-27001".
func Named(name string) ([]Framework, error) {
	spelling := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	if spelling == "all" {
		return All(), nil
	}
	var known []string
	for _, f := range All() {
		if slices.Contains(f.spellings, spelling) {
			return []Framework{f}, nil
		}
		known = append(known, f.spellings[0])
	}
	return nil, cli.Usagef("there is no framework %q; --framework takes %s or all", name, strings.Join(known, ", "))
}
