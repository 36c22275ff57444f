package record

// The types of the records that describe the working tree.
const (
	TypeFile    = "file"
	TypeSkipped = "skipped"
	TypeRemoved = "removed"
	TypeTouched = "touched"
	TypeBase    = "base"
	TypeKnown   = "known"
)

// FileKind says what a file holds.
type FileKind string

// The kinds of file.
const (
	FileCode     FileKind = "code"     // a programming language, parsed or not
	FileDocument FileKind = "document" // prose
	FileData     FileKind = "data"     // settings, manifests and any other text
)

// Role says why a file is in the project. The project's own work has none.
type Role string

// The roles of a file.
const (
	RoleTest      Role = "test"
	RoleExample   Role = "example"
	RoleGenerated Role = "generated"
	RoleVendored  Role = "vendored"
)

// File opens a whole replacement of one file: the records with its path that
// follow are all that the index will hold for it. "nm-graph files" gives path,
// id, size and stat; "nm-graph extract" adds the rest.
type File struct {
	Path string `json:"path"`
	// ID is the file's node id.
	ID   string `json:"id,omitempty"`
	Size int64  `json:"size,omitempty"`
	// Stat is an opaque summary of the file's size and times. It is empty when
	// they are too recent to prove that the content is unchanged.
	Stat string `json:"stat,omitempty"`
	// Modified is when the file was last written, in seconds since 1970.
	// Only "nm-graph files --changed" gives it.
	Modified float64 `json:"modified,omitempty"`
	// New is set by "nm-graph files --changed" for a file that the index does not hold.
	New bool `json:"new,omitempty"`
	// Hash identifies the file's bytes.
	Hash string `json:"hash,omitempty"`
	// Extractor is the version of the code that read the file.
	Extractor string   `json:"extractor,omitempty"`
	Language  string   `json:"language,omitempty"`
	Kind      FileKind `json:"kind,omitempty"`
	Role      Role     `json:"role,omitempty"`
	LineCount int      `json:"line_count,omitempty"`
	// Package is the package or namespace that the file declares.
	Package string `json:"package,omitempty"`
}

// Skipped is a file that was left out. It replaces whatever the index held for the path.
type Skipped struct {
	Path string `json:"path"`
	// Reason is a short phrase shared by all files left out for the same cause.
	Reason string `json:"reason"`
	// Remedy says how to bring such a file in, where that is possible.
	Remedy    string `json:"remedy,omitempty"`
	Stat      string `json:"stat,omitempty"`
	Extractor string `json:"extractor,omitempty"`
}

// Removed deletes a file, indexed or skipped, from the index.
type Removed struct {
	Path string `json:"path"`
}

// Touched is a file whose times changed while its content did not.
type Touched struct {
	Path string `json:"path"`
	Stat string `json:"stat"`
}

// Base names the generation of the index that an update starts from.
type Base struct {
	// Generation is 0 when there is no usable index.
	Generation int64 `json:"generation"`
	// LinkState is the state from the linked record that the generation was written with.
	LinkState string `json:"link_state,omitempty"`
	// Partial means that the known records are only some of the files, and that only they are to be checked.
	Partial bool `json:"partial,omitempty"`
	// Published means that the index holds commits, and is not updated in order to be read.
	Published bool `json:"published,omitempty"`
	// Sweep is set when every file is to be checked.
	Sweep *Sweep `json:"sweep,omitempty"`
}

// Sweep is a check of the whole tree.
type Sweep struct {
	// Started is in microseconds since 1970.
	Started int64 `json:"started"`
	// Git is an opaque summary of git's HEAD and index at that time.
	Git string `json:"git,omitempty"`
}

// Known is a file as the index last saw it.
type Known struct {
	Path      string `json:"path"`
	ID        string `json:"id,omitempty"`
	Stat      string `json:"stat,omitempty"`
	Hash      string `json:"hash,omitempty"`
	Extractor string `json:"extractor,omitempty"`
	// Skipped is the reason, for a file that was left out.
	Skipped string `json:"skipped,omitempty"`
}

func (File) Type() string    { return TypeFile }
func (Skipped) Type() string { return TypeSkipped }
func (Removed) Type() string { return TypeRemoved }
func (Touched) Type() string { return TypeTouched }
func (Base) Type() string    { return TypeBase }
func (Known) Type() string   { return TypeKnown }
