package markers

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const (
	// maxFile is the largest Markdown file that is read, in bytes.
	maxFile = 2 << 20
	// mostBytes of core rules fit in a hook's reply, whatever the setting says.
	mostBytes = 8000
	rulesDir  = ".claude/rules"
)

// survey is the sections of a project's files.
type survey struct {
	project  project.Project
	sections []*section
	problems []record.Diagnostic
	// seen has the files that were read, with links resolved.
	seen map[string]bool
	// rules is the core rules that fit, and cut is set if there are more.
	rules []string
	cut   bool
}

// surveyInstructions reads the files that agents take their instructions from.
func surveyInstructions(p project.Project) *survey {
	s := &survey{project: p, seen: map[string]bool{}}
	paths := []string{"CLAUDE.md", "AGENTS.md", "GEMINI.md", "CLAUDE.local.md", ".claude/CLAUDE.md"}
	var entries []os.DirEntry
	if folder := filepath.Join(p.Root, rulesDir); p.CheckLinks(folder) == nil {
		entries, _ = os.ReadDir(folder) // few projects have it
	}
	for _, entry := range entries {
		if isMarkdown(entry.Name()) {
			paths = append(paths, rulesDir+"/"+entry.Name())
		}
	}
	for _, path := range paths {
		s.read(path)
	}
	s.gatherRules()
	return s
}

func isMarkdown(path string) bool { return strings.EqualFold(filepath.Ext(path), ".md") }

func (s *survey) read(path string) []*section {
	data, resolved, err := s.project.ReadFile(path, maxFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !s.seen[path] {
		s.seen[path] = true
		s.problems = append(s.problems, record.Diagnostic{Code: "markers", Reason: err.Error()})
	}
	if err != nil || s.seen[resolved] {
		return nil
	}
	s.seen[resolved] = true
	found := scan(resolved, settings.Text(data))
	s.sections = append(s.sections, found...)
	return found
}

func (s *survey) gatherRules() {
	cores := slices.DeleteFunc(slices.Clone(s.sections), func(c *section) bool { return !c.isCore() || c.body == "" })
	if len(cores) == 0 {
		return
	}
	on, limit := settings.Get(s.project, settings.CoreRules).On(), min(settings.Get(s.project, settings.CoreBytes).Int(), mostBytes)
	room := limit
	for i, c := range cores {
		if first := slices.IndexFunc(cores[:i], c.repeats); first >= 0 {
			c.find("duplicate", fmt.Sprintf("%s:%d has the same text, which is sent once", cores[first].Path, cores[first].Lines.First()))
			continue
		}
		text := c.body
		if len(text) > room { // half a rule may say the opposite of the whole
			text, s.cut = text[:max(0, strings.LastIndexByte(text[:room+1], '\n'))], true
			c.find("oversized", fmt.Sprintf("only %d of its %d bytes fit in the %d for core rules; shorten them", len(text), c.Bytes, limit))
		}
		if room -= len(text); on && text != "" {
			s.rules, c.Injected = append(s.rules, text), true
		}
	}
	s.cut = s.cut && on
}

// repeats reports whether an earlier section says the same, or holds this one.
func (s *section) repeats(earlier *section) bool {
	return slices.Equal(strings.Fields(s.body), strings.Fields(earlier.body)) || s.Path == earlier.Path && earlier.Lines.Contains(s.Lines) && s.close.end < earlier.close.end
}

// CoreRules returns what an agent is reminded of, or nothing.
func CoreRules(p project.Project) string {
	s := surveyInstructions(p)
	if s.cut {
		s.rules = append(s.rules, `(More core rules did not fit; "neuralmind markers audit" says which.)`)
	}
	if len(s.rules) == 0 {
		return ""
	}
	return "The core rules in this project's instruction files still apply:\n" + strings.Join(s.rules, "\n")
}
