package project

import "path/filepath"

// IRPath is where "build" leaves the graph for other programs to read.
func (p Project) IRPath() string { return filepath.Join(p.StateDir(), "index_ir.json") }
