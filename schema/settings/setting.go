package settings

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"neuralmind/schema/project"
)

// Setting is one switch or limit.
type Setting struct {
	// Key is its name in both files. What precedes a dot is a table.
	Key string
	// Variable, if there is one, overrides both files.
	Variable string
	Kind     *Kind
	Default  string
	Scope    Scope
	Summary  string
}

// Scope says how far a repository, which is not trusted, may change a setting.
type Scope int

// The scopes. For a switch, off is lower than on.
const (
	UserOnly Scope = iota
	// ProjectMayLower lets a project keep or do less than the user allows, and never more.
	ProjectMayLower
	// ProjectMayRaise lets a project be more careful than the user is, and never less.
	ProjectMayRaise
	Anywhere
	ProjectOnly
)

func (s Scope) String() string {
	return [...]string{"user", "user; a project may lower", "user; a project may raise", "user or project", "project"}[s]
}

// Source is where a value came from.
type Source string

// The sources, each of which overrides those before it.
const (
	FromDefault     Source = "default"
	FromUser        Source = "user"
	FromProject     Source = "project"
	FromEnvironment Source = "environment"
)

var registry []*Setting

func define(s Setting) *Setting {
	registry = append(registry, &s)
	return &s
}

// All returns every setting: those of no table, then the others by key.
func All() []*Setting {
	return slices.SortedFunc(slices.Values(registry), func(a, b *Setting) int {
		return strings.Compare(a.sortKey(), b.sortKey())
	})
}

// Called reports whether name is the setting's key or its variable.
func (s *Setting) Called(name string) bool { return name == s.Key || name == s.Variable && name != "" }

func (s *Setting) sortKey() string {
	if strings.Contains(s.Key, ".") {
		return s.Key
	}
	return " " + s.Key
}

// Value is what a setting comes to.
type Value struct {
	Setting *Setting
	// Text is empty for a setting that has no default and is not set.
	Text   string
	Source Source
	// Ignored says of each value that was passed over where it is, and why.
	Ignored []error
}

// Get resolves a setting: the environment, else the project's file, else the user's, else the
// default. A value that is wrong, or not the project's to choose, is passed over, and so is a
// file that does not parse. The zero project has no file.
func Get(p project.Project, s *Setting) Value {
	v := allowed(s)
	if p.Root != "" {
		file := ProjectFile(p)
		v.offer(FromProject, file.Path, file.values[s.Key])
	}
	if s.Variable != "" {
		v.offer(FromEnvironment, "$"+s.Variable, os.Getenv(s.Variable))
	}
	return v
}

// allowed is what the user's own file comes to.
func allowed(s *Setting) Value {
	v, user := Value{Setting: s, Text: s.Default, Source: FromDefault}, UserFile()
	v.offer(FromUser, user.Path, user.values[s.Key])
	return v
}

// Own resolves a setting where there is no project.
func Own(s *Setting) Value { return Get(project.Project{}, s) }

// StopsLearning returns the setting that keeps work from being learned from, if one does.
func StopsLearning(p project.Project) (Value, bool) {
	if noLearn := Get(p, NoLearn); noLearn.On() {
		return noLearn, true
	}
	memory := Get(p, Memory)
	return memory, !memory.On()
}

func (v *Value) offer(source Source, where, text string) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	text, err := v.admit(source, text)
	if err != nil {
		v.Ignored = append(v.Ignored, fmt.Errorf("%s: %w", where, err))
		return
	}
	v.Text, v.Source = text, source
}

// Admit returns the usual spelling of a value for the user's file or a project's, or says why it cannot go there.
func Admit(s *Setting, source Source, text string) (string, error) {
	return allowed(s).admit(source, text)
}

// admit returns the usual spelling of a value that is to override this one, or says why it cannot.
func (v Value) admit(source Source, text string) (string, error) {
	s := v.Setting
	switch {
	case source == FromUser && s.Scope == ProjectOnly:
		return "", fmt.Errorf("%s describes one project; set it there, without --user", s.Key)
	case source == FromProject && s.Kind.names != "":
		return "", fmt.Errorf("%s names %s, which a repository's settings never can; set it with --user", s.Key, s.Kind.names)
	case source == FromProject && s.Scope == UserOnly:
		return "", fmt.Errorf("%s is each user's own choice, which a repository cannot make; set it with --user", s.Key)
	}
	text, ok := s.Kind.read(text)
	if !ok || text == unreadable {
		return "", fmt.Errorf("the value of %s is not understood; set it to %s", s.Key, s.Kind.Expected)
	}
	change := Value{Setting: s, Text: text}.Number() - v.Number()
	if source == FromProject && (s.Scope == ProjectMayLower && change > 0 || s.Scope == ProjectMayRaise && change < 0) {
		return "", fmt.Errorf("%s is %s for you, and a repository can never keep more or mask less than you allow; set it with --user", s.Key, v.Text)
	}
	return text, nil
}

// On reads a switch.
func (v Value) On() bool { return v.Text == "true" }

// Number reads a number, an age in seconds, or a switch as 1 or 0. It is 0 if there is none.
func (v Value) Number() float64 {
	if age, ok := ParseAge(v.Text); ok {
		return age.Seconds()
	}
	if v.On() {
		return 1
	}
	number, _ := strconv.ParseFloat(v.Text, 64)
	return number
}

// Int reads a whole number.
func (v Value) Int() int { return int(v.Number()) }

// Given reports whether anybody chose the value.
func (v Value) Given() bool { return v.Source != FromDefault }

// String says how the value was chosen, in the words that would undo it.
func (v Value) String() string {
	if v.Source == FromEnvironment && v.Setting.Kind != Secret {
		return v.Setting.Variable + "=" + strings.TrimSpace(os.Getenv(v.Setting.Variable))
	}
	return fmt.Sprintf("%s = %s (%s settings)", v.Setting.Key, v.Shown(), v.Source)
}
