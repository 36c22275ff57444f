package project

// The files that git's hooks and the driver both know.
const (
	// HookBuildLog, in the state folder, has the output of a build in the background.
	HookBuildLog = "hook-build.log"
	// ScanMarker, beside the memory, tells of the last scan for decisions. Worktrees
	// share it as they share the statuses, so each scans again after another has.
	ScanMarker = "decisions-scanned"
)
