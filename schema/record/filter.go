package record

// CodeUnknownLanguage is the diagnostic for one of a filter's languages that no file has.
const CodeUnknownLanguage = "unknown_language"

// FileFilter keeps an answer to some files. A file must meet every part that is given.
type FileFilter struct {
	// Paths are files, folders or globs, of which one must match. One that starts with "!" leaves files out.
	Paths []string `json:"paths,omitempty"`
	// Languages are names, their usual aliases, or file extensions.
	Languages []string `json:"languages,omitempty"`
	// Since is a commit. Only the files in Changed are then kept, which "nm-graph changed" fills in.
	Since   string   `json:"since,omitempty"`
	Changed []string `json:"changed,omitempty"`
}

// IsZero reports whether the filter keeps every file.
func (f FileFilter) IsZero() bool {
	return len(f.Paths) == 0 && len(f.Languages) == 0 && f.Since == ""
}
