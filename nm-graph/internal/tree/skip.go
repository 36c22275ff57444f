package tree

import (
	"path"
	"strings"
)

// Skip says why something was left out, and how to bring it in.
type Skip struct {
	Reason, Remedy string
}

const bringBack = "add it to include_ignored in .neuralmind.yaml"

var (
	skipIgnored        = &Skip{"ignored by git", bringBack}
	skipTrackedIgnored = &Skip{"tracked but ignored by git", bringBack}
	skipOwnRules       = &Skip{"ignored by .neuralmindignore", "remove the rule from .neuralmindignore"}
	skipNotIncluded    = &Skip{"not in the include setting", "add it to include in .neuralmind.yaml"}
	skipExcluded       = &Skip{"in the exclude setting", "remove the glob from exclude in .neuralmind.yaml"}
	skipByDefault      = &Skip{"dependency or cache folder", `add "!NAME/" to .neuralmindignore`}
	skipOwnSkill       = &Skip{"NeuralMind's own skill", "to make it yours, rename its folder"}
	skipWorktree       = &Skip{"linked worktree", "build it as a project of its own"}
	skipSymlink        = &Skip{"symbolic link", "links are never followed; index the target where it is"}
	skipSpecial        = &Skip{"not a regular file", ""}
	skipBadName        = &Skip{"name is not UTF-8", "rename it"}
	skipUnreadable     = &Skip{"cannot be listed", "check the folder's permissions"}
)

// defaultSkips are folders that tools fill and nobody writes by hand. They apply
// only where git cannot tell, so a tracked folder is indexed whatever its name.
const defaultSkips = `
node_modules/
bower_components/
.venv/
venv/
site-packages/
__pycache__/
.tox/
.nox/
.mypy_cache/
.pytest_cache/
.ruff_cache/
.gradle/
.next/
.nuxt/
.terraform/
.hg/
.svn/
.jj/
`

// isOwnSkill reports whether "neuralmind init" put a file in an agent's hidden folder. It says nothing about the project.
func isOwnSkill(file string) bool {
	if !strings.HasSuffix(file, "/SKILL.md") {
		return false
	}
	parts := strings.Split(file, "/")
	matches, _ := path.Match(".*/skills/neuralmind-*/SKILL.md", path.Join(parts[max(0, len(parts)-4):]...))
	return matches
}
