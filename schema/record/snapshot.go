package record

import "time"

// The types of the records that describe a shared index.
const (
	TypeSnapshot = "snapshot"
	TypePruned   = "pruned"
)

// CodeBehind is the diagnostic for a snapshot that is not, or may not be, what is checked out.
const CodeBehind = "behind"

// Snapshot is a repository's index at one commit, in a shared index.
type Snapshot struct {
	Repository string `json:"repository"`
	// Commit is empty for a folder that was published without one.
	Commit      string    `json:"commit,omitempty"`
	Branch      string    `json:"branch,omitempty"`
	Generation  int64     `json:"generation"`
	PublishedAt time.Time `json:"published_at"`
	// Dirty means that some files were not as the commit has them.
	Dirty bool `json:"dirty,omitempty"`
	// Files counts the skipped ones too.
	Files int `json:"files"`
	// Model is the one whose vectors were published last.
	Model string `json:"model,omitempty"`
	// Bytes is the size of all that it refers to, without vectors.
	Bytes int64 `json:"bytes"`
	// NewBytes and NewVectors are what it added to the database.
	NewBytes   int64 `json:"new_bytes"`
	NewVectors int   `json:"new_vectors"`
}

// Pruned counts what was deleted from a shared index.
type Pruned struct {
	Snapshots int `json:"snapshots"`
	// Packs are the stored files of the index, and Bytes is their size.
	Packs   int   `json:"packs"`
	Bytes   int64 `json:"bytes"`
	Vectors int   `json:"vectors"`
	// DryRun means that it was only counted.
	DryRun bool `json:"dry_run,omitempty"`
}

func (Snapshot) Type() string { return TypeSnapshot }
func (Pruned) Type() string   { return TypePruned }
