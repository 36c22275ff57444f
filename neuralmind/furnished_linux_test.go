package main

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/sys/unix"
)

// furnished is a home with all that the help's examples name, and can be put back as it was.
type furnished struct {
	*home
	kept map[string]keptFile
}

type keptFile struct {
	mode     fs.FileMode
	modified time.Time
	data     []byte
}

func furnish(t *testing.T) *furnished {
	f := &furnished{newHome(t), map[string]keptFile{}}
	archive, err := txtar.ParseFile("testdata/examples.txtar")
	must(t, err)
	must(t, txtar.Write(archive, f.dir))
	imports := "IMPORTS=" + fromCheckout(t, "", "../nm-graph/internal/importing/testdata")
	f.run(t, call{args: []string{imports, "bash", "-ec", string(archive.Comment)}}).must(t)
	f.walk(t, func(path string, info fs.FileInfo) (err error) {
		kept := keptFile{mode: info.Mode(), modified: info.ModTime()}
		if !info.IsDir() {
			kept.data, err = os.ReadFile(path)
		}
		f.kept[path] = kept
		return err
	})
	return f
}

func (f *furnished) walk(t *testing.T, visit func(string, fs.FileInfo) error) {
	must(t, filepath.Walk(f.dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		return visit(path, info)
	}))
}

// fresh runs a command line in the home as it was furnished.
func (f *furnished) fresh(t *testing.T, c call) ending {
	t.Helper()
	missing := maps.Clone(f.kept)
	f.walk(t, func(path string, info fs.FileInfo) error {
		kept, known := f.kept[path]
		if known && info.Mode() == kept.mode && (info.IsDir() || info.ModTime().Equal(kept.modified)) {
			delete(missing, path)
			return nil
		}
		if must(t, os.RemoveAll(path)); info.IsDir() {
			return filepath.SkipDir
		}
		return nil
	})
	for _, path := range slices.Sorted(maps.Keys(missing)) {
		kept := missing[path]
		if kept.mode.IsDir() {
			must(t, os.Mkdir(path, kept.mode))
			continue
		}
		must(t, os.WriteFile(path, kept.data, kept.mode))
		must(t, os.Chtimes(path, kept.modified, kept.modified))
	}
	return f.run(t, c)
}

// onTerminal gives use the program's end of a new terminal, and returns what was shown on it.
func onTerminal(t *testing.T, use func(terminal *os.File)) string {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	defer screen.Close()
	must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	shown := make(chan []byte, 1)
	go func() {
		all, _ := io.ReadAll(screen) // it ends with EIO once the other end is closed
		shown <- all
	}()
	use(terminal)
	terminal.Close()
	return strings.ReplaceAll(string(<-shown), "\r\n", "\n")
}
