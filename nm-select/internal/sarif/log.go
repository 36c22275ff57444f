package sarif

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const sourceRoot = "%SRCROOT%"

// log gathers one run.
type log struct {
	run run
	// folder is the project's place in its repository.
	folder string
	// seen counts the results with each fingerprint, which services need to differ.
	seen map[string]int
}

func newLog(p project.Project, category string) (*log, error) {
	top := p.Root
	if p.Git != nil {
		top = p.Git.Top
	}
	folder, err := filepath.Rel(top, p.Root)
	l := &log{folder: filepath.ToSlash(folder), seen: map[string]int{}}
	l.run.Tool.Driver = driver{Name: "neuralmind", Version: cli.Version, Rules: []rule{}}
	base := url.URL{Scheme: "file", Path: strings.TrimSuffix(path.Join("/", filepath.ToSlash(top)), "/") + "/"}
	l.run.Bases = map[string]artifactLocation{sourceRoot: {URI: base.String()}}
	l.run.Invocations[0].Successful, l.run.Results = true, []result{}
	if category != "" {
		l.run.AutomationDetails.ID = path.Join(category, l.folder) + "/"
	}
	return l, err
}

func (l *log) document() document { return document{schemaAddress, "2.1.0", []run{l.run}} }

func (l *log) add(f record.Finding) error {
	if f.Check == "" || f.Rule == "" || f.Message == "" {
		return errors.New("a finding needs a check, a rule and a message")
	}
	if !slices.Contains([]record.Level{record.LevelError, record.LevelWarning, record.LevelNote}, f.Level) {
		return fmt.Errorf("a finding's level is error, warning or note, not %q", f.Level)
	}
	fingerprint := cmp.Or(f.Fingerprint, record.Fingerprint(f.Check, f.Rule, f.Path, f.Message))
	l.seen[fingerprint]++
	index := l.ruleOf(f)
	r := result{
		RuleID: l.run.Tool.Driver.Rules[index].ID, RuleIndex: index, Level: f.Level, Message: plain(f.Message),
		Locations: []location{l.locate(f.Path, f.Lines)}, Properties: f.Properties,
		// GitHub matches alerts by this key alone.
		Fingerprints: map[string]string{"primaryLocationLineHash": fmt.Sprintf("%s:%d", fingerprint, l.seen[fingerprint])},
	}
	for i, related := range f.Related {
		place := l.locate(related.Path, related.Lines)
		place.ID, place.Message = i+1, plain(related.Message)
		r.Related = append(r.Related, place)
	}
	l.run.Results = append(l.run.Results, r)
	return nil
}

func (l *log) notify(d record.Diagnostic) error {
	n := notification{Message: plain(d.Reason)}
	if d.Path != "" {
		n.Locations = []location{l.locate(d.Path, record.Span{})}
	}
	l.run.Invocations[0].Notifications = append(l.run.Invocations[0].Notifications, n)
	return nil
}

// ruleOf returns the position of a finding's rule, which its first finding describes.
func (l *log) ruleOf(f record.Finding) int {
	rules, id := &l.run.Tool.Driver.Rules, f.Check+"/"+f.Rule
	if i := slices.IndexFunc(*rules, func(r rule) bool { return r.ID == id }); i >= 0 {
		return i
	}
	title := cmp.Or(f.Title, f.Rule)
	r := rule{ID: id, Short: message{title}, Full: message{title}, Help: message{cmp.Or(f.Help, title)}}
	r.Default.Level, r.Properties.Tags = f.Level, []string{f.Check}
	*rules = append(*rules, r)
	return len(*rules) - 1
}

// locate gives even a whole file or project a place and a line, since GitHub refuses a result without.
func (l *log) locate(file string, lines record.Span) (place location) {
	names := strings.Split(path.Join(l.folder, file), "/")
	for i, name := range names {
		names[i] = strings.ReplaceAll(url.PathEscape(name), ":", "%3A") // else "a:b" would have a scheme
	}
	first := max(lines.First(), 1)
	place.Physical.Artifact = artifactLocation{strings.Join(names, "/"), sourceRoot}
	place.Physical.Region = region{first, max(first, lines.Last())}
	return place
}

// plain keeps text from the project from being read as a link.
func plain(text string) message {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return message{text}
}
