package record

import "time"

// The types of the records that describe the index.
const (
	TypeWritten  = "written"
	TypeStats    = "stats"
	TypeProgress = "progress"
)

// Written reports an update of the index.
type Written struct {
	Generation int64 `json:"generation"`
	// Added, Updated and Removed count indexed files.
	Added   int `json:"added"`
	Updated int `json:"updated"`
	Removed int `json:"removed"`
	// NodesAdded and NodesUpdated count those files and their symbols.
	NodesAdded   int `json:"nodes_added,omitempty"`
	NodesUpdated int `json:"nodes_updated,omitempty"`
	// Vectors counts the vectors that were stored.
	Vectors int `json:"vectors"`
	// Partial repeats the base record's: only some files were checked.
	Partial bool `json:"partial,omitempty"`
	// Published repeats the base record's: nothing was checked or written.
	Published bool `json:"published,omitempty"`
}

// Coverage says how many of the index's cards and chunks have a vector from one model.
type Coverage struct {
	Model    string `json:"model"`
	Embedded int    `json:"embedded"`
	Total    int    `json:"total"`
}

// Stats summarises the index.
type Stats struct {
	Generation int64     `json:"generation"`
	BuiltAt    time.Time `json:"built_at"`
	Files      int       `json:"files"`
	Lines      int       `json:"lines"`
	// Bytes is the size of all indexed text.
	Bytes   int64 `json:"bytes"`
	Symbols int   `json:"symbols"`
	Chunks  int   `json:"chunks"`
	Edges   int   `json:"edges"`
	// Languages counts files by language, and Skipped those left out, by reason.
	Languages map[string]int `json:"languages"`
	Skipped   map[string]int `json:"skipped"`
	// Communities holds the size of each community, by id.
	Communities []int    `json:"communities,omitempty"`
	Vectors     Coverage `json:"vectors"`
	// VectorBits is how many bits each dimension of the model's vectors is stored in.
	VectorBits int `json:"vector_bits,omitempty"`
	// DiskBytes is the size of the index with its vectors.
	DiskBytes int64 `json:"disk_bytes"`
}

// Progress says how far long work has come.
type Progress struct {
	// Task is what is counted: "files", "links" or "vectors".
	Task string `json:"task"`
	Done int    `json:"done"`
	// Total is 0 when it is not known.
	Total int `json:"total,omitempty"`
}

// The tasks that report progress.
const (
	TaskFiles   = "files"
	TaskLinks   = "links"
	TaskVectors = "vectors"
)

// Work on ProgressFrom files or more reports its total, and then every ProgressEvery files.
const ProgressFrom, ProgressEvery = 1000, 250

func (Written) Type() string  { return TypeWritten }
func (Stats) Type() string    { return TypeStats }
func (Progress) Type() string { return TypeProgress }
