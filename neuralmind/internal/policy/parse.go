package policy

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/settings"
)

const (
	everyTool     = "*"
	defaultCalls  = 60
	defaultWindow = 60
	// maxWindow is a year, in seconds.
	maxWindow = 366 * 24 * 60 * 60
)

// rules is one file's section.
type rules struct {
	path string
	// problem is why the section is not understood. It then refuses everything.
	problem error
	// roles is nil for the built-in ones.
	roles          map[string][]string
	calls, seconds int
	byAccount      bool
	users          map[string]string
	defaultRole    string
	encrypted      bool
}

func (r *rules) window() time.Duration { return time.Duration(r.seconds) * time.Second }

type readers map[string]func(*yaml.Node) error

func parse(section settings.Security) *rules {
	r := &rules{path: section.Path, problem: section.Err, calls: defaultCalls, seconds: defaultWindow}
	if r.problem == nil {
		r.problem = readTable("security", &section.Value, readers{
			"roles":                     r.readRoles,
			"rate_limit":                r.readRate,
			"identity":                  r.readIdentity,
			"users":                     decoding(&r.users, "security.users must map accounts to roles"),
			"default_role":              decoding(&r.defaultRole, "security.default_role must be the name of a role"),
			"require_encrypted_storage": r.readEncrypted,
		})
	}
	return r
}

func table(name string, node *yaml.Node) (values map[string]yaml.Node, err error) {
	if err := node.Decode(&values); err != nil {
		return nil, fmt.Errorf("%s must be a mapping with each key once", name)
	}
	if values == nil {
		return nil, fmt.Errorf("%s is empty", name)
	}
	return values, nil
}

// readTable refuses a key that it does not know, which may be a restriction that was misspelt.
func readTable(name string, node *yaml.Node, known readers) error {
	values, err := table(name, node)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		read, value := known[key], values[key]
		if read == nil {
			return fmt.Errorf("%s has no setting %q, only %s", name, key, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		}
		if err := read(&value); err != nil {
			return err
		}
	}
	return nil
}

func decoding(into any, expected string) func(*yaml.Node) error {
	return func(node *yaml.Node) error {
		if node.Decode(into) != nil {
			return errors.New(expected)
		}
		return nil
	}
}

// word is a scalar in lower case, or empty.
func word(node *yaml.Node) string {
	var text string
	_ = node.Decode(&text) // a list is no word
	return strings.ToLower(strings.TrimSpace(text))
}

func (r *rules) readRoles(node *yaml.Node) error {
	roles, err := table("security.roles", node)
	r.roles = map[string][]string{}
	for _, role := range slices.Sorted(maps.Keys(roles)) {
		tools, value := []string{everyTool}, roles[role]
		if word(&value) != everyTool && value.Decode(&tools) != nil {
			return fmt.Errorf(`security.roles.%s must be a list of tools, or "*"`, role)
		}
		r.roles[role] = tools
	}
	return err
}

func (r *rules) readRate(node *yaml.Node) error {
	whole := func(into *int, key string, least, most int) func(*yaml.Node) error {
		return func(node *yaml.Node) error {
			if node.ShortTag() != "!!int" || node.Decode(into) != nil || *into < least || *into > most {
				return fmt.Errorf("security.rate_limit.%s must be a whole number from %d to %d", key, least, most)
			}
			return nil
		}
	}
	return readTable("security.rate_limit", node, readers{
		"max_calls": whole(&r.calls, "max_calls", 0, 1e9), "window_seconds": whole(&r.seconds, "window_seconds", 1, maxWindow),
	})
}

func (r *rules) readIdentity(node *yaml.Node) error {
	if r.byAccount = word(node) == "os"; !r.byAccount && word(node) != "declared" {
		return errors.New("security.identity must be declared or os")
	}
	return nil
}

func (r *rules) readEncrypted(node *yaml.Node) error {
	r.encrypted = !slices.Contains([]string{"false", "no", "off", "0"}, word(node))
	return nil
}
