// Package governance keeps the user's rules on what may be published. They are
// in tier2.yaml, which the Python NeuralMind also uses.
package governance

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	fileName = "tier2.yaml"
	// soleAdmin is the administrator while the file lists none.
	soleAdmin = "self"
	// newFile has a tier, because the Python NeuralMind asks for a licence without one.
	newFile = "tier: free\n"
)

// rules is the file's "governance" table.
type rules struct {
	Enabled   bool     `yaml:"enabled"`
	Scope     string   `yaml:"publishing_scope"`
	Threshold float64  `yaml:"weight_threshold"`
	HalfLife  float64  `yaml:"auto_decay_half_life"`
	Admins    []string `yaml:"admin_emails"`
}

func (r rules) check() error {
	switch {
	case !slices.Contains([]string{record.ScopePersonal, record.ScopeShared, record.ScopeBoth}, r.Scope):
		return fmt.Errorf("the publishing scope must be personal, shared or both, not %q", r.Scope)
	case !(r.Threshold >= 0 && r.Threshold <= 1):
		return fmt.Errorf("the weight threshold must be from 0 to 1, not %v", r.Threshold)
	case !(r.HalfLife > 0 && r.HalfLife < 1e9):
		return fmt.Errorf("the half-life must be a positive number of days, not %v", r.HalfLife)
	}
	return nil
}

// Settings is the file, or the defaults if there is none.
type Settings struct {
	rules
	path   string
	exists bool
	// document keeps the file's other keys and its comments.
	document yaml.Node
}

// Location prefers a file that exists, since the Python NeuralMind ignores XDG_CONFIG_HOME.
func Location() string {
	if dir := os.Getenv("NEURALMIND_CONFIG_DIR"); dir != "" {
		return filepath.Join(dir, fileName)
	}
	usual := filepath.Join(project.UserConfigDir(), fileName)
	if home, err := os.UserHomeDir(); err == nil && !present(usual) {
		if other := filepath.Join(home, ".config", "neuralmind", fileName); present(other) {
			return other
		}
	}
	return usual
}

func present(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Load reads the settings. A file that is not understood is an error, since it may forbid publishing.
func Load() (*Settings, error) {
	s := &Settings{rules: rules{Enabled: true, Scope: record.ScopeBoth, Threshold: 0.1, HalfLife: 30}, path: Location()}
	if err := s.read(); err != nil {
		cause := cli.OneLine(err.Error())
		return nil, fmt.Errorf("the governance settings in %s cannot be read (%s); correct the file", s.path, cause)
	}
	if len(s.Admins) == 0 {
		s.Admins = []string{soleAdmin}
	}
	return s, nil
}

func (s *Settings) read() error {
	if s.exists = present(s.path); s.exists {
		data, err := os.ReadFile(s.path)
		if err = cmp.Or(err, yaml.Unmarshal([]byte(settings.Text(data)), &s.document)); err != nil {
			return err
		}
	}
	if s.document.IsZero() || s.document.Content[0].ShortTag() == "!!null" {
		return yaml.Unmarshal([]byte(newFile), &s.document)
	}
	if s.document.Content[0].Kind != yaml.MappingNode {
		return errors.New(`it must hold "key: value" lines`)
	}
	top := struct{ Governance rules }{s.rules}
	if err := s.document.Decode(&top); err != nil {
		return err
	}
	s.rules = top.Governance
	return s.check()
}

// Policy returns what publishing must obey, or nil if it is not governed.
func (s *Settings) Policy() *record.Policy {
	if !s.exists || !s.Enabled {
		return nil
	}
	return &record.Policy{Scope: s.Scope, WeightThreshold: s.Threshold}
}

// Admin is the flag of the verbs that only an administrator may use.
type Admin struct {
	Email string `long:"admin" value-name:"EMAIL" description:"Who is acting (default: $NEURALMIND_ACTOR_EMAIL)"`
}

// Authorise fails unless the settings list the actor.
func (s *Settings) Authorise(admin Admin) error {
	actor := strings.TrimSpace(cmp.Or(admin.Email, settings.Own(settings.Actor).Text, os.Getenv("NEURALMIND_ACTOR")))
	if actor != "" && slices.ContainsFunc(s.Admins, func(email string) bool { return strings.EqualFold(email, actor) }) {
		return nil
	}
	remedy := "pass --admin with one of the admin_emails in " + s.path
	if slices.Equal(s.Admins, []string{soleAdmin}) {
		remedy = fmt.Sprintf("pass --admin %s, or list admin_emails in %s", soleAdmin, s.path)
	}
	return fmt.Errorf("%s: %s is not a team admin; %s", "Permission denied", cmp.Or(actor, "unknown"), remedy)
}

func (s *Settings) save() error {
	var table yaml.Node
	if err := cmp.Or(s.check(), table.Encode(s.rules)); err != nil {
		return err
	}
	kept := child(s.document.Content[0], "governance")
	if kept.Kind != yaml.MappingNode {
		*kept = yaml.Node{Kind: yaml.MappingNode}
	}
	for pair := range slices.Chunk(table.Content, 2) {
		if value := child(kept, pair[0].Value); value.Kind != yaml.SequenceNode || len(value.Content) == 0 {
			pair[1].LineComment = value.LineComment
			*value = *pair[1]
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&s.document), encoder.Close(), os.MkdirAll(filepath.Dir(s.path), 0o700)); err != nil {
		return err
	}
	target, _ := filepath.EvalSymlinks(s.path) // the user's own link, as into a folder of dotfiles, stays
	s.exists = true
	return safefile.Write(cmp.Or(target, s.path), text.Bytes())
}

// child returns a table's value for key, which it adds if need be.
func child(table *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(table.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	value := new(yaml.Node)
	table.Content = append(table.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
	return value
}
