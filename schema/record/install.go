package record

// The types of the records that set-up produces.
const (
	TypeInstalled = "installed"
	TypeGitHooks  = "git_hooks"
)

// Outcome is what became of an agent's file.
type Outcome string

// The outcomes.
const (
	OutcomeCreated   Outcome = "created"
	OutcomeUpdated   Outcome = "updated"
	OutcomeDeleted   Outcome = "deleted"
	OutcomeUnchanged Outcome = "unchanged"
	// OutcomeRefused means that the file could not be changed safely, and was left alone.
	OutcomeRefused Outcome = "refused"
)

// Installed says what installing or uninstalling did, or would do, to one file of a coding agent.
type Installed struct {
	Agent string `json:"agent"`
	// Parts are what the file holds of "hooks", "mcp", "plugin" and "skills".
	Parts []string `json:"parts"`
	// Location is the file's absolute path.
	Location string  `json:"location"`
	Outcome  Outcome `json:"outcome" jsonschema:"enum=created,enum=updated,enum=deleted,enum=unchanged,enum=refused"`
	// Backup is a copy of the file as it was.
	Backup string `json:"backup,omitempty"`
	// Reason says why the file was refused or a skill was left as it is, and how to mend that.
	Reason string `json:"reason,omitempty"`
	// Snippet is our entries alone, in the file's format, when they were asked for.
	Snippet string `json:"snippet,omitempty"`
	// Next is what the user must still do for the change to take effect.
	Next []string `json:"next,omitempty"`
}

// What can happen to a hook of git's.
const (
	GitHookInstalled = "installed"
	GitHookUpdated   = "updated"
	GitHookUnchanged = "unchanged"
	GitHookRemoved   = "removed"
	GitHookSkipped   = "skipped"
)

// GitHooks says what was done to a repository's hook scripts.
type GitHooks struct {
	// Folder is absolute, and each hook is a file in it.
	Folder string    `json:"hooks_dir"`
	Hooks  []GitHook `json:"hooks"`
}

// GitHook is what happened to one script.
type GitHook struct {
	Hook   string `json:"hook"`
	Action string `json:"action" jsonschema:"enum=installed,enum=updated,enum=unchanged,enum=removed,enum=skipped"`
	// Reason says why a hook was skipped, and what to do.
	Reason string `json:"reason,omitempty"`
}

func (Installed) Type() string { return TypeInstalled }
func (GitHooks) Type() string  { return TypeGitHooks }
