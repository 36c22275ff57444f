package project

import "path/filepath"

// DocumentList is the file that lists what was ingested. It is beside the memory,
// and projects in different folders of one repository each have their own.
func (p Project) DocumentList() string {
	return filepath.Join(p.SharedDir(), "documents"+p.folderSuffix()+".json")
}
