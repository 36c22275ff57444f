package githook

import (
	"fmt"
	"path/filepath"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// hook is an event, with a shell test of whether this instance is worth acting on.
type hook struct{ name, condition string }

// A rebase commits many times and then runs post-rewrite. An amend runs both hooks.
// A merge commit brings drift that its author did not write.
var hooks = []hook{
	{"post-commit", `[ ! -d "$(git rev-parse --git-path rebase-merge)" ]`},
	{"post-merge", ""},
	{"post-checkout", `[ "${3-}" = 1 ] && [ "$1" != "$2" ]`},
	{"post-rewrite", `[ "${1-}" = rebase ]`},
	{driftHook, `[ ! -f "$(git rev-parse --git-path MERGE_HEAD)" ]`},
}

// The subshell keeps the block's variables to itself and hands on the exit status of what
// came before; "&& :" keeps "set -e" from acting on that. Input is left for the rest of the
// script. The log is removed first because a checkout could have put a link there.
const blockFormat = startMarker + `
# Checks decisions and rebuilds the index. "neuralmind init-hook" rewrites this block, and --uninstall removes it.
(
  nm_status=$?
  nm_program=%s
  [ -x "$nm_program" ] || nm_program=$(command -v neuralmind)
  if [ -n "$nm_program" ]%s; then
    if %s; then
      "$nm_program" decisions scan %s --quiet </dev/null || :
      %s
    elif [ -f "$(git rev-parse --git-common-dir)/neuralmind/` + project.ScanMarker + `" ]; then
      "$nm_program" decisions scan %[4]s --quiet </dev/null || :
    fi
  fi
  exit "$nm_status"
) && :
` + endMarker + "\n"

// Only a strict check leaves the script. Otherwise the exit status of what came before is handed on.
const driftFormat = startMarker + `
# Checks what is staged for drift. "neuralmind init-hook" rewrites this block, and --no-drift removes it.
nm_status=$?
nm_program=%s
[ -x "$nm_program" ] || nm_program=$(command -v neuralmind) || :
if [ -n "$nm_program" ] && [ -d %s ] && %s; then
  "$nm_program" drift %[2]s --staged --quiet %[4]s
fi
(exit "$nm_status") && :
` + endMarker + "\n"

// block names the project from the top of its checkout, where git runs hooks, so it serves every worktree.
func (c *command) block(h hook, p project.Project) string {
	root := "." + filepath.ToSlash(strings.TrimPrefix(p.Root, strings.TrimSuffix(p.Git.Top, "/")))
	if h.name == driftHook {
		ending := "</dev/null || :"
		if c.Strict {
			ending = "--strict </dev/null || exit 1"
		}
		return fmt.Sprintf(driftFormat, cli.Quote(c.Program), cli.Quote(root), h.condition, ending)
	}
	quoted := func(name string) string { return cli.Quote(root + "/" + name) }
	built := fmt.Sprintf("[ -f %s ] && [ ! -L %s ]", quoted(project.StateDirName+"/"+project.ManifestName), quoted(project.StateDirName))
	condition := ""
	if h.condition != "" {
		condition = " && " + h.condition
	}
	run := fmt.Sprintf(`"$nm_program" build %s </dev/null`, cli.Quote(root))
	if c.Sync {
		run += " >/dev/null"
	} else {
		run = fmt.Sprintf("rm -f %s\n      (trap '' HUP; exec %s >%[1]s 2>&1) &", quoted(project.StateDirName+"/"+project.HookBuildLog), run)
	}
	return fmt.Sprintf(blockFormat, cli.Quote(c.Program), condition, built, cli.Quote(root), run)
}
