package annotation

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"neuralmind/schema/cli"
)

// framework says how the controls of one standard are cited.
type framework struct {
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

// nearby lets a few words stand between a marker and its id.
const nearby = `\b.{0,32}?\b`

var frameworks = sync.OnceValue(func() []framework {
	const isoID = `(?-i:A)\.\d+(?:\.\d+)+`
	return []framework{
		framework{name: "CMMC", spellings: []string{"cmmc"}, cues: []string{".l1-", ".l2-"}}.
			cited(`(?:CMMC[:\s]+)?`, `[A-Z]{2,3}\.L[12]-\d+(?:\.\d+)+`),
		framework{name: "NIST", spellings: []string{"nist", "nist80053", "nistsp80053"}, cues: []string{"nist"}}.
			cited(`\bNIST(?:\s+SP\s+800-53)?[:\s]+`, `[A-Z]{2}-\d+(?:\([^)]+\))*`),
		framework{name: "SOX ITGC", spellings: []string{"sox", "soxitgc", "itgc"}, cues: []string{"itgc-"}}.
			cited(`(?:SOX[:\s]+)?`, `ITGC-[A-Z]{2}-\d{3}`),
		framework{name: "HIPAA", spellings: []string{"hipaa"}, cues: []string{"164."}}.
			cited(`(?:HIPAA[:\s]+)?`, `\b164\.\d{3}(?:\([^)]+\))+`),
		framework{name: "ISO 27001", spellings: []string{"iso", "iso27001"}, cues: []string{"27001", "compliance"},
			further: regexp.MustCompile(isoID)}.
			cited(`\b(?:ISO\s*27001|Compliance)`+nearby, isoID),
		// Only the real series count further along, or a label's "TLS1.2" would be a control.
		framework{name: "SOC2", spellings: []string{"soc2", "soc"}, cues: []string{"soc", "compliance"},
			further: regexp.MustCompile(`(?:CC|PI|[ACP])\d+\.\d+`)}.
			cited(`\b(?:SOC\s*2|Compliance)`+nearby, `(?-i:[A-Z]{1,3})\d+\.\d+`),
	}
})

func (f framework) cited(marker, id string) framework {
	f.citation = regexp.MustCompile(`(?i)` + marker + `(` + id + `(?:\s*,\s*` + id + `)*)(?:[:\s]|$)`)
	f.id = regexp.MustCompile(`(?i)` + id)
	return f
}

func (f framework) cuedBy(lower string) bool {
	return slices.ContainsFunc(f.cues, func(cue string) bool { return strings.Contains(lower, cue) })
}

// frameworksNamed reads a name as people spell it, such as "SOC 2" or "iso-27001".
func frameworksNamed(name string) ([]framework, error) {
	spelling := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	if spelling == "all" {
		return frameworks(), nil
	}
	var known []string
	for _, f := range frameworks() {
		if slices.Contains(f.spellings, spelling) {
			return []framework{f}, nil
		}
		known = append(known, f.spellings[0])
	}
	return nil, cli.Usagef("there is no framework %q; --framework takes %s or all", name, strings.Join(known, ", "))
}
