package redirect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
	"neuralmind/schema/trust"
)

// The sources of the user's own rules.
const (
	ofProject = "project"
	global    = "global"
)

// ruleFile is a file of rules, laid out as Simba's is.
type ruleFile struct {
	Rules []written `toml:"redirect"`
	// unread is about a part that was not understood. The rules apply, but saving them would lose it.
	unread error
}

type written struct {
	Program     string `toml:"program,omitempty"`
	Replacement string `toml:"replacement,omitempty"`
	Pattern     string `toml:"pattern,omitempty"`
	// Rewrite may be empty, to delete what the pattern matched.
	Rewrite *string `toml:"rewrite"`
	Reason  string  `toml:"reason,omitempty"`
	Mode    string  `toml:"mode,omitempty"`
}

func (w written) compile() (Rule, error) {
	r := record.Redirect{Program: w.Program, Pattern: w.Pattern, Replacement: w.Replacement, Reason: w.Reason, Mode: w.Mode}
	if w.Rewrite != nil {
		r.Replacement = *w.Rewrite
	} else if w.Pattern != "" && w.Replacement == "" {
		return Rule{}, errors.New(`a pattern needs a "rewrite"`)
	}
	return Compile(r)
}

// ownFile is outside the working tree, where a clone cannot put one.
func ownFile(p project.Project, source string) string {
	if source == global {
		return filepath.Join(project.UserConfigDir(), "redirects.toml")
	}
	return filepath.Join(p.SharedDir(), "redirects.toml")
}

// MayExist reports, without reading a file, whether the project could have rules.
func MayExist(p project.Project) bool {
	paths := []string{ownFile(p, ofProject), ownFile(p, global)}
	for _, path := range trust.RedirectFiles {
		paths = append(paths, filepath.Join(p.Root, path))
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	})
}

func decode(path, text string) (file ruleFile, err error) {
	if err := settings.Conflict(text); err != nil {
		return ruleFile{}, fmt.Errorf("%s: %w", path, err)
	}
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&file)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		file.unread = fmt.Errorf("%s: line %d: %q is not a key of a [[redirect]]; correct it, or upgrade NeuralMind",
			path, line, strings.Join(unknown.Errors[0].Key(), "."))
		return file, nil
	}
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := wrong.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		return ruleFile{}, fmt.Errorf("%s: %w; correct the file", path, err)
	}
	return file, nil
}

func readOwn(path string) (ruleFile, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return ruleFile{}, err
	}
	file, err := decode(path, settings.Text(data))
	if _, inexact := settings.ExactText(data); inexact != nil {
		file.unread = fmt.Errorf("%s: %w", path, inexact)
	}
	return file, err
}

// Set is a project's rules in the order that they are tried, with what is wrong with their files.
type Set struct {
	Rules    []Rule
	Problems []record.Diagnostic
	// Files are the repository's, without their text.
	Files []record.Trust
}

// Load reads the user's rules for the project, then the repository's, then the user's for every project.
func Load(p project.Project) (s Set) {
	on, mode := settings.Get(p, settings.Redirects).On(), settings.Get(p, settings.RedirectMode).Text
	add := func(source string, active bool, file ruleFile, err error) {
		if err = cmp.Or(err, file.unread); err != nil {
			s.Problems = append(s.Problems, record.Diagnostic{Code: "redirect", Reason: err.Error()})
		}
		for i, w := range file.Rules {
			rule, err := w.compile()
			if err != nil {
				s.Problems = append(s.Problems, record.Diagnostic{Code: "redirect", Reason: fmt.Sprintf("%s: rule %d is left out: %v", source, i+1, err)})
				continue
			}
			rule.Source, rule.Active, rule.Mode = source, active && on, cmp.Or(rule.Mode, mode)
			s.Rules = append(s.Rules, rule)
		}
	}
	file, err := readOwn(ownFile(p, ofProject))
	add(ofProject, true, file, err)
	for _, path := range trust.RedirectFiles {
		shipped, readErr := trust.Read(p, path)
		if errors.Is(readErr, fs.ErrNotExist) {
			continue
		}
		file, err := decode(path, shipped.Text)
		add(path, shipped.State == record.Trusted, file, cmp.Or(readErr, err))
		if shipped.Text = ""; readErr == nil {
			s.Files = append(s.Files, shipped)
		}
	}
	file, err = readOwn(ownFile(p, global))
	add(global, true, file, err)
	return s
}

// Active returns the rules that are in force.
func (s Set) Active() []Rule {
	return slices.DeleteFunc(slices.Clone(s.Rules), func(r Rule) bool { return !r.Active })
}

// changeOwn leaves a file alone that it cannot read.
func changeOwn(ctx context.Context, path string, change func([]written) ([]written, error)) error {
	if target, err := filepath.EvalSymlinks(path); err == nil { // as into the user's dotfiles
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	unlock, err := safefile.Lock(ctx, path+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	file, err := readOwn(path)
	if err = cmp.Or(err, file.unread); err == nil {
		file.Rules, err = change(file.Rules)
	}
	if err != nil {
		return err
	}
	if len(file.Rules) == 0 {
		return os.Remove(path) // so that the hook has nothing to read
	}
	data, err := toml.Marshal(file)
	if err != nil {
		return err
	}
	return safefile.Write(path, data)
}
