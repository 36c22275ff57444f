package watch

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"neuralmind/nm-graph/internal/scratch"
	"neuralmind/schema/stream"
)

func listening(t *testing.T, folder scratch.Folder, root string) (*watcher, *strings.Builder) {
	out := new(strings.Builder)
	w := newWatcher(folder.Project(root), stream.NewWriter(out), time.Hour)
	w.listen()
	t.Cleanup(w.stopListening)
	return w, out
}

func TestOnlyFoldersThatMayHoldTheProjectsFilesAreWatched(t *testing.T) {
	folder := scratch.New(t, map[string]string{
		".gitignore": "node_modules/\n", "other/o.py": "", "app/.neuralmindignore": "/private\n", "app/.gitignore": "/out\n",
		"app/src/deep/a.py": "", "app/src/.gitignore": "gen/\n", "app/node_modules/x/y.js": "", "app/global/g.py": "",
	})
	folder.Git("init -q", "config core.excludesFile "+folder.Abs("excludes"))
	folder.Write("excludes", "global/\n")
	folder.Must(os.Chtimes(folder.Abs("app/global"), time.Time{}, time.Now().Add(-time.Hour)))
	for _, empty := range strings.Fields("new/inner out private src/gen src/out src/node_modules") {
		folder.Must(os.MkdirAll(folder.Abs("app/"+empty), 0o777))
	}
	w, _ := listening(t, folder, "app")
	folder.Must(w.list(t.Context()))
	got := slices.Sorted(maps.Keys(w.notifier.folders))
	if want := strings.Fields(". new new/inner src src/deep src/out"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARefusedWatchFallsBackToPolling(t *testing.T) {
	folder := scratch.New(t, map[string]string{"a.py": "", "b.py": ""})
	w, out := listening(t, folder, ".")
	w.notifier.Close() // it now refuses every folder
	folder.Must(w.list(t.Context()))
	clear(w.unmarked)
	folder.Write("a.py", "edited")
	folder.Must(w.list(t.Context()))
	w.announce()
	w.emitBatch()
	folder.Must(w.out.Flush())
	for _, want := range []string{`"code":"polling"`, `"polling":true`, `"paths":["a.py"]`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}
}

func TestReadersHearOfAChangeBeforeItsBatchIsOut(t *testing.T) {
	folder := scratch.New(t, map[string]string{".neuralmind/manifest.json": "{}"})
	w, out := listening(t, folder, ".")
	w.note("a.py")
	w.mark()
	folder.Must(w.doWhatIsDue(t.Context()))
	folder.Must(w.out.Flush())
	if marks, _ := os.ReadFile(folder.Abs(".neuralmind/marks")); !strings.Contains(string(marks), "a.py") || out.Len() > 0 {
		t.Errorf("the marks are %q, and the output is %q", marks, out)
	}
}
