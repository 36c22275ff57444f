package project

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"neuralmind/schema/safefile"
)

func TestOnlyOldTemporaryFilesAreCleared(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	p, outside := Project{Root: t.TempDir()}, t.TempDir()
	kept := []string{filepath.Join(p.SharedDir(), "tmp-12.jsonl.zst"), filepath.Join(outside, "tmp-12")}
	err := errors.Join(p.Prepare(), os.Symlink(outside, filepath.Join(p.StateDir(), "index")), safefile.Write(kept[0], nil), safefile.Write(kept[1], nil))
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{p.StateDir(), p.CacheDir(), UserDataDir()} {
		for later, cleared := range map[time.Duration]bool{time.Minute: false, 2 * litterAge: true} {
			err := safefile.Replace(filepath.Join(folder, "file"), func(io.Writer) error {
				p.ClearLitter(time.Now().Add(later))
				return nil
			})
			if errors.Is(err, os.ErrNotExist) != cleared {
				t.Errorf("in %s after %v: %v", folder, later, err)
			}
		}
	}
	for _, path := range kept {
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
}
