package record

// The types of the records that a watcher produces.
const (
	TypeWatching = "watching"
	TypeChanged  = "changed"
)

// Watching says that no change from now on will be missed. It comes again when
// the way of watching changes.
type Watching struct {
	Files int `json:"files"`
	// Folders counts the folders that the system reports changes in.
	Folders int `json:"folders"`
	// Polling is set when the files are compared at intervals instead.
	Polling bool `json:"polling,omitempty"`
}

// Changed is a batch of files that were edited, or that joined or left the project.
type Changed struct {
	// Paths are sorted.
	Paths []string `json:"paths"`
	// ByGit is set when git seems to have written them, as in a switch or a pull. Nothing is learned from those.
	ByGit bool `json:"by_git,omitempty"`
}

func (Watching) Type() string { return TypeWatching }
func (Changed) Type() string  { return TypeChanged }
