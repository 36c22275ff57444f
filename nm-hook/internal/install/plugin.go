package install

import (
	"os"
	"path/filepath"
	"slices"

	"neuralmind/nm-hook/internal/agents"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// preparePlugin deals with the folder of Hermes's plugin, and returns the targets that are still to be changed.
func (r run) preparePlugin(agent agents.Agent, targets []agents.Target) []agents.Target {
	dir := agents.HermesPluginDir(r.site)
	folder := record.Installed{Agent: agent.Name, Parts: []string{string(agents.Plugin)}, Location: dir, Outcome: record.OutcomeDeleted}
	_, notLink := os.Readlink(dir)
	var err error
	switch {
	case !r.Uninstall:
		if err = agents.CheckHermes(r.site); err == nil {
			r.tellPin()
			return targets
		}
		targets = nil
	case notLink == nil: // the link goes, and never what it leads to
		err = r.discard(dir)
		targets = slices.DeleteFunc(targets, func(t agents.Target) bool { return filepath.Dir(t.Path) == dir })
	default:
		if err = r.discard(filepath.Join(dir, "__pycache__")); err == nil {
			return targets
		}
	}
	if err != nil {
		folder.Outcome, folder.Reason = record.OutcomeRefused, err.Error()
	}
	r.out.Emit(folder)
	return targets
}

func (r run) discard(path string) error {
	if r.DryRun {
		return nil
	}
	return os.RemoveAll(path)
}

func (r run) tellPin() {
	pinned := agents.HermesProject(r.site)
	if pinned == "" {
		return
	}
	r.out.Emit(record.Diagnostic{
		Code: "pinned", Reason: "every session of this Hermes home is served from " + pinned,
		Remedy: `"neuralmind install-hermes-plugin --unpin" makes it follow the folder that Hermes works in`,
	})
	if !(project.Project{Root: pinned}).Built() {
		r.out.Emit(record.Diagnostic{Code: "not_built", Path: pinned, Reason: "the project has no index yet", Remedy: `run "neuralmind build" there`})
	}
}
