package record

// The types of the records that describe git's history.
const (
	TypeHistory = "history"
	TypeCommit  = "commit"
)

// History comes before commits and says which they are. From "nm-learn history", it says what is now known.
type History struct {
	// Head is the newest commit.
	Head string `json:"head"`
	// Since is set when only the commits after that one follow.
	Since string `json:"since,omitempty"`
	// Commits counts those that are learned from, and Files the files that they changed.
	Commits int `json:"commits,omitempty"`
	Files   int `json:"files,omitempty"`
}

// Commit is one commit that is no merge. They come newest first.
type Commit struct {
	ID string `json:"id"`
	// Time is when it was committed, in Unix seconds.
	Time    int64  `json:"time"`
	Subject string `json:"subject"`
	// Size counts the files that it changed, in the whole repository.
	Size int `json:"size"`
	// Files are those inside the project. A commit of over 100 lists only renames and deletions.
	Files []CommitFile `json:"files,omitempty"`
}

// CommitFile is a file that a commit changed.
type CommitFile struct {
	Path string `json:"path"`
	// From is its path before, if the commit renamed it.
	From    string `json:"from,omitempty"`
	Deleted bool   `json:"deleted,omitempty"`
}

func (History) Type() string { return TypeHistory }
func (Commit) Type() string  { return TypeCommit }
