package command

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// maxTold is how many diagnostics with one code people are shown. JSON has them all.
const maxTold = 3

// Report adds a diagnostic, unless it is a repeat.
func (s *Session) Report(d record.Diagnostic) {
	if d = withoutOwnBan(d); !slices.Contains(s.Diagnostics, d) {
		s.Diagnostics = append(s.Diagnostics, d)
	}
}

// withoutOwnBan keeps the embedder from blaming a variable that the driver set, and the user did not.
func withoutOwnBan(d record.Diagnostic) record.Diagnostic {
	cause, _, banned := strings.Cut(d.Reason, ", and "+pipeline.EmbedOffline.Env[0])
	if banned && d.Code == record.CodeNoModel && settings.Own(settings.Download).On() {
		d.Reason = cause + ", so search uses words alone for now"
	}
	return d
}

// Reported returns the first diagnostic with the given code.
func (s *Session) Reported(code string) (record.Diagnostic, bool) {
	i := slices.IndexFunc(s.Diagnostics, func(d record.Diagnostic) bool { return d.Code == code })
	if i < 0 {
		return record.Diagnostic{}, false
	}
	return s.Diagnostics[i], true
}

// Mute keeps diagnostics with the given code out of what people see.
func (s *Session) Mute(code string) { s.muted[code] = true }

// TellOnce mutes a lasting problem if an earlier command already told of it.
func (s *Session) TellOnce(code string) {
	d, reported := s.Reported(code)
	if !reported || safefile.CheckDir(s.Project.StateDir()) != nil {
		return
	}
	marker := filepath.Join(s.Project.StateDir(), "told-"+code)
	if told, _ := safefile.Read(marker); string(told) == d.Reason {
		s.Mute(code)
		return
	}
	_ = safefile.Write(marker, []byte(d.Reason)) // at worst it is told again
}

// Told returns the diagnostics that are not muted.
func (s *Session) Told() []record.Diagnostic {
	return slices.DeleteFunc(slices.Clone(s.Diagnostics), func(d record.Diagnostic) bool { return s.muted[d.Code] })
}

func (s *Session) tellDiagnostics(w io.Writer) {
	counts := map[string]int{}
	var codes []string
	for _, d := range s.Told() {
		if counts[d.Code]++; counts[d.Code] == maxTold+1 {
			codes = append(codes, d.Code)
		}
		if counts[d.Code] <= maxTold {
			fmt.Fprintln(w, "note:", cli.Printable(Describe(d)))
		}
	}
	for _, code := range codes {
		fmt.Fprintf(w, "note: and %d more of the kind %q; --json lists them\n", counts[code]-maxTold, code)
	}
}

// Describe puts a diagnostic on one line.
func Describe(d record.Diagnostic) string {
	text := d.Reason
	if d.Path != "" {
		text = d.Path + ": " + text
	}
	if d.Remedy != "" {
		text += "; " + d.Remedy
	}
	return text
}
