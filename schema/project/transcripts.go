package project

import "path/filepath"

// TranscriptsDir holds what was said in agents' sessions. It is beside the memory.
func (p Project) TranscriptsDir() string { return filepath.Join(p.SharedDir(), "transcripts") }
