package extract

import (
	"io/fs"
	"os"
	"testing"

	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// BenchmarkTree is for profiling: it extracts the folder named by NEURALMIND_BENCH_TREE on one core.
func BenchmarkTree(b *testing.B) {
	p := project.Project{Root: os.Getenv("NEURALMIND_BENCH_TREE")}
	if p.Root == "" {
		p.Root = "../language/testdata"
	}
	var lines []byte
	for b.Loop() {
		err := fs.WalkDir(os.DirFS(p.Root), ".", func(path string, _ fs.DirEntry, err error) error {
			for _, r := range describe(shelf.Document{Root: p, Local: path}, record.File{Path: path}) {
				if err == nil {
					lines, err = stream.Append(lines[:0], r)
				}
			}
			return err
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}
