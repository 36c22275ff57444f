package configure

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"neuralmind/nm-hook/internal/settingsfile"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

type scoped struct {
	located
	User bool `long:"user" description:"Change your own settings, not the project's"`
}

type set struct {
	scoped
	Args struct {
		Key    string   `positional-arg-name:"KEY" required:"yes"`
		Values []string `positional-arg-name:"VALUE" required:"1"`
	} `positional-args:"yes"`
}

func (c *set) Run(ctx context.Context, std cli.IO) error {
	return c.change(ctx, std, c.Args.Key, func(s *settings.Setting, source settings.Source) (any, error) {
		text := strings.TrimSpace(strings.Join(c.Args.Values, "\n"))
		switch {
		case text == "":
			return nil, cli.Usagef(`the value is empty; "config unset %s" takes the setting out`, s.Key)
		case len(c.Args.Values) > 1 && s.Kind != settings.GlobList:
			return nil, cli.Usagef("%s takes one value; put it in quotes", s.Key)
		case s.Kind == settings.Path && !strings.HasPrefix(text, "~/"):
			text, _ = filepath.Abs(text) // without a working directory it is empty, and refused
		}
		text, err := settings.Admit(s, source, text)
		if err != nil {
			return nil, cli.Usagef("%v", err)
		}
		return s.Kind.Typed(text), nil
	})
}

type unset struct {
	scoped
	Args struct {
		Key string `positional-arg-name:"KEY" required:"yes"`
	} `positional-args:"yes"`
}

func (c *unset) Run(ctx context.Context, std cli.IO) error {
	return c.change(ctx, std, c.Args.Key, func(*settings.Setting, settings.Source) (any, error) { return nil, nil })
}

// change writes the value that choose returns, or takes the setting out if that is nil.
func (c scoped) change(ctx context.Context, std cli.IO, key string, choose func(*settings.Setting, settings.Source) (any, error)) error {
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	s, err := find(key)
	if err != nil {
		return err
	}
	current, file := settings.UserFile(), settingsfile.File{Format: settingsfile.TOML}
	if !c.User {
		current, file = settings.ProjectFile(p), settingsfile.File{Format: settingsfile.YAML, Within: p.Root}
	}
	if current.Err != nil {
		return fmt.Errorf("nothing was changed: %w", current.Err)
	}
	value, err := choose(s, current.Source)
	if err != nil {
		return err
	}
	file.Path, file.Entries = current.Path, []settingsfile.Entries{entry{s.Key, value}}
	// A backup would keep a key that the user has just taken out.
	result, err := file.Apply(ctx, settingsfile.Request{Uninstall: value == nil, NoBackup: true})
	if err != nil {
		return fmt.Errorf("%s was left as it is: %w", file.Path, err)
	}
	out := stream.Begin(std.Out, p)
	now := describe(out, p, s)
	if result.Outcome != record.OutcomeUnchanged {
		now.Changed = file.Path
	}
	out.Emit(now)
	return out.Close()
}

// entry is one setting in a file.
type entry struct {
	key   string
	value any
}

func (e entry) nested() (path settingsfile.Path) {
	for step := range strings.SplitSeq(e.key, ".") {
		path = path.To(step)
	}
	return path
}

func (e entry) Install(d *settingsfile.Document) {
	if dotted := (settingsfile.Path{e.key}); d.Get(dotted) != nil && d.Get(e.nested()) == nil {
		d.Set(dotted, e.value)
		return
	}
	d.Set(e.nested(), e.value)
}

func (e entry) Uninstall(d *settingsfile.Document) {
	d.Remove(e.nested())
	d.Remove(settingsfile.Path{e.key})
}
