// Package reference knows what the Python NeuralMind has and this program has not, so that
// its users are told why. docs/compatibility.md gives the same reasons, and a test holds it to them.
package reference

import (
	"slices"
	"strings"
)

// omission is some names, set apart by spaces, that are missing for one reason.
type omission struct{ names, why string }

func (o omission) covers(name string) bool { return slices.Contains(strings.Fields(o.names), name) }

const (
	unsigned  = `checkpoints are not signed; keep a copy from "neuralmind audit export" elsewhere`
	ownSuites = `it ran suites from the Python NeuralMind's source tree; use "neuralmind eval" or "neuralmind probe" on your project`
)

// omitted lists commands and flags under the command that would hold them.
var omitted = []struct {
	within string
	omission
}{
	{"", omission{"build-status", `"neuralmind status" tells when the index was built, and how current it is`}},
	{"", omission{"demo", `there is no sample project; "neuralmind benchmark" shows the same on yours`}},
	{"", omission{"hardening", `the host is not graded against SP 800-53; "neuralmind doctor" checks the set-up`}},
	{"", omission{"ingest-cmmc", `the CMMC registry is not read; save the practices as Markdown, and use "neuralmind ingest"`}},
	{"", omission{"partner", "there are no paid tiers, and so no resellers"}},
	{"", omission{"risks", "types are not verified here; use your language's type checker"}},
	{"project", omission{"detect", `folders are not scanned; run "neuralmind project add PATH" for each`}},
	{"eval", omission{"--suite --selfcheck --onboarding", ownSuites}},
	{"benchmark", omission{"--quality --suite --baseline --public --repo --seeds --judge --judge-out --content", ownSuites}},
	{"benchmark", omission{"--contribute --project-name --language --model --repo-url --submitter --notes",
		"it filled in the Python NeuralMind's community table; share the output of --json"}},
	{"audit", omission{"keygen checkpoint", unsigned}},
	{"audit verify", omission{"--checkpoint", unsigned}},
	{"audit", omission{"forward", `the log is sent nowhere; pipe "neuralmind audit export" to your collector`}},
	{"audit", omission{"record-gap", `a break in the chain cannot be excused; "neuralmind audit verify" names it`}},
	{"memory", omission{"staleness-scan staleness-run", `the team's links fade by themselves; "neuralmind synapse prune" removes idle ones at once`}},
	{"team", omission{"self-hosted", `there is no licence or server to set up; "neuralmind memory publish" shares memory through git`}},
}

// WhyLeftOut says why words such as "neuralmind eval --suite" do not work here, or returns nothing.
func WhyLeftOut(words string) string {
	words = strings.TrimPrefix(words, "neuralmind")
	last := strings.LastIndex(words, " ")
	within, name := strings.TrimSpace(words[:max(0, last)]), words[last+1:]
	for _, o := range omitted {
		if o.within == within && o.covers(name) {
			return o.why
		}
	}
	return ""
}
