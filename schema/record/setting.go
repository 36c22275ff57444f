package record

// Types of the records about settings and stored data.
const (
	TypeSetting  = "setting"
	TypeLocation = "location"
)

// Setting is a switch or limit as it stands. Keys, tokens and passwords are hidden.
type Setting struct {
	Key string `json:"key"`
	// Value and Default are a boolean, a number, a string, a list of strings, or null for none.
	Value   any    `json:"value"`
	Default any    `json:"default"`
	Source  string `json:"source" jsonschema:"enum=default,enum=user,enum=project,enum=environment"`
	// File holds the value, if a file does.
	File     string `json:"file,omitempty"`
	Variable string `json:"variable,omitempty"`
	// Scope says who may set it.
	Scope    string `json:"scope"`
	Expected string `json:"expected"`
	Summary  string `json:"summary"`
	// Changed is the file that was just written.
	Changed string `json:"changed,omitempty"`
}

func (Setting) Type() string { return TypeSetting }

// Location is one kind of thing that is stored.
type Location struct {
	Name string `json:"name"`
	// Kind is "project" or "outside the project".
	Kind string `json:"kind"`
	// Path is the absolute path of the one file, or else of the folder that holds Entries.
	Path    string   `json:"path"`
	Entries []string `json:"entries,omitempty"`
	Present bool     `json:"present"`
	Bytes   int64    `json:"bytes"`
	Holds   string   `json:"holds"`
	// Detail counts what is held.
	Detail      string `json:"detail"`
	Rebuildable bool   `json:"rebuildable"`
	// Export and Remove are shell commands. What can be rebuilt needs no export.
	Export string `json:"export,omitempty"`
	Remove string `json:"remove"`
	// Problem is why the place could not be looked at.
	Problem string `json:"problem"`
}

func (Location) Type() string { return TypeLocation }
