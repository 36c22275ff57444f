package agents

import (
	"regexp"
	"slices"
	"sync"
	"time"

	"neuralmind/nm-hook/internal/settingsfile"
)

// hook runs one action on one of an agent's events, for the tools that matcher names.
type hook struct{ event, matcher, action string }

// timeout is only a backstop: a hook gives up sooner by itself.
func (h hook) timeout() time.Duration {
	switch h.action {
	case "prompt-submit":
		return 10 * time.Second
	case "session-end":
		return 3 * time.Second // the most that Codex allows
	}
	return 5 * time.Second
}

// hookEntries is our hooks in one agent's layout.
type hookEntries struct {
	hooks []hook
	// command comes before the action, and flags after it.
	command, flags string
	// unit is what the agent counts timeouts in.
	unit time.Duration
	// named gives each handler a name, which the agent shows in place of the command.
	named bool
	// flat is Cursor's layout, where an event lists handlers and not groups of them.
	flat bool
}

var (
	hooksPath   = settingsfile.Path{"hooks"}
	versionPath = settingsfile.Path{"version"}

	ourCommand = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(^|[\s/\\'"])neuralmind(\.exe)?['"]? _hook\b`)
	})
)

func (e hookEntries) handler(h hook) (handler settingsfile.Object) {
	if e.named {
		handler = handler.With("name", "neuralmind-"+h.action)
	}
	if !e.flat {
		handler = handler.With("type", "command")
	} else if h.matcher != "" {
		handler = handler.With("matcher", h.matcher)
	}
	return handler.With("command", e.command+" "+h.action+e.flags).With("timeout", int(h.timeout()/e.unit))
}

// entry is what goes in the event's list.
func (e hookEntries) entry(h hook) (group settingsfile.Object) {
	if e.flat {
		return e.handler(h)
	}
	if h.matcher != "" {
		group = group.With("matcher", h.matcher)
	}
	return group.With("hooks", []any{e.handler(h)})
}

// registered is a handler of ours that a file already has.
type registered struct {
	event          string
	entry, handler settingsfile.Path
}

func (e hookEntries) registered(d *settingsfile.Document) (all []registered) {
	add := func(event string, entry, handler settingsfile.Path) {
		if command, _ := d.Get(handler.To("command")).(string); ourCommand().MatchString(command) {
			all = append(all, registered{event, entry, handler})
		}
	}
	for _, event := range d.Keys(hooksPath) {
		for i := range d.List(hooksPath.To(event)) {
			entry := hooksPath.To(event, i)
			add(event, entry, entry)
			for j := range d.List(entry.To("hooks")) {
				add(event, entry, entry.To("hooks", j))
			}
		}
	}
	return all
}

// Install leaves a handler that is already right where it is, even in a group with the user's own.
func (e hookEntries) Install(d *settingsfile.Document) {
	if e.flat && d.Get(versionPath) == nil {
		d.Set(versionPath, 1)
	}
	outdated := e.registered(d)
	for _, h := range e.hooks {
		i := slices.IndexFunc(outdated, func(r registered) bool {
			matcher, _ := d.Get(r.entry.To("matcher")).(string)
			return r.event == h.event && matcher == h.matcher && settingsfile.Same(d.Get(r.handler), e.handler(h))
		})
		if i >= 0 {
			outdated = slices.Delete(outdated, i, i+1)
		} else {
			d.Add(hooksPath.To(h.event), e.entry(h))
		}
	}
	unregister(d, outdated)
}

func (e hookEntries) Uninstall(d *settingsfile.Document) {
	ours := e.registered(d)
	unregister(d, ours)
	if e.flat && len(ours) > 0 && len(d.Keys(nil)) == 1 {
		d.Remove(versionPath)
	}
}

// unregister works backwards, so that the paths yet to be removed stay true.
func unregister(d *settingsfile.Document, handlers []registered) {
	for _, r := range slices.Backward(handlers) {
		if len(d.List(r.entry.To("hooks"))) > 1 {
			d.Remove(r.handler)
		} else {
			d.Remove(r.entry)
		}
	}
}
