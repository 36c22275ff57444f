package project

import "path/filepath"

// SourceList is the file that lists the data sources. It is beside the memory, where a clone cannot write.
func (p Project) SourceList() string {
	return filepath.Join(p.SharedDir(), "sources"+p.folderSuffix()+".json")
}

// TablesDir holds the data sources as they were last loaded.
func (p Project) TablesDir() string { return filepath.Join(p.SharedDir(), "tables"+p.folderSuffix()) }
