package transcripts

import (
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Excerpts is the view of search, grep and peek.
type Excerpts struct {
	// Transcript is the one that was peeked at.
	Transcript record.Transcript `json:"transcript,omitzero"`
	Passages   []record.Passage  `json:"passages"`
	Rest       record.Rest       `json:"rest,omitzero"`
}

// Text numbers every line that is quoted, so that none can pass for a heading or for advice of ours.
func (v *Excerpts) Text(w *strings.Builder) {
	peeked := v.Transcript.ID != ""
	if t := v.Transcript; peeked {
		fmt.Fprintf(w, "%s: %s, %s, saved %s UTC\n", t.ID, t.Agent, command.Plural(t.Lines, "line"), minute(t.Saved))
	}
	if len(v.Passages) == 0 {
		w.WriteString("Nothing was found. \"neuralmind transcripts list\" shows what is kept.\n")
	}
	for _, p := range v.Passages {
		if !peeked {
			fmt.Fprintf(w, "%s:%d ", p.Transcript, p.Line)
		}
		fmt.Fprintf(w, "[%s]\n", cli.OneLine(fmt.Sprint(p.Role, " ", p.Tool, " ", minute(p.Time))))
		for i, line := range strings.Split(p.Text, "\n") {
			fmt.Fprintf(w, "%6d  %s\n", p.Line+i, line)
		}
	}
	switch rest := v.Rest; {
	case rest.Lines != "":
		fmt.Fprintf(w, "\n%s did not fit; go on with --lines %s.\n", command.Plural(rest.Left, "line"), rest.Lines)
	case rest.Left > 0:
		fmt.Fprintf(w, "\nLeft out: %s; go on with --skip %d.\n", command.Plural(rest.Left, "weaker passage"), rest.Skip)
	case rest.Skip > 0:
		fmt.Fprintf(w, "\nMore lines match; go on with --skip %d.\n", rest.Skip)
	}
}

// minute shortens a time in RFC 3339.
func minute(stamp string) string {
	when, err := time.Parse(time.RFC3339, stamp)
	if err != nil {
		return ""
	}
	return when.Format("2006-01-02 15:04")
}
