package watch

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// notifier is the system's watches. A nil notifier has none.
type notifier struct {
	*fsnotify.Watcher
	// folders are relative to the project's root, which is ".".
	folders map[string]bool
}

func (n *notifier) channels() (<-chan fsnotify.Event, <-chan error) {
	if n == nil {
		return nil, nil
	}
	return n.Events, n.Errors
}

func (n *notifier) count() int {
	if n == nil {
		return 0
	}
	return len(n.folders)
}

// listen asks for notifications, starting with git's own folder, which holds HEAD and the index.
func (w *watcher) listen() {
	system, err := fsnotify.NewWatcher()
	if err == nil {
		w.notifier = &notifier{system, map[string]bool{}}
		if w.project.Git != nil {
			err = system.Add(w.project.Git.Dir)
		}
	}
	if err != nil {
		w.fallBack(err)
	}
}

func (w *watcher) stopListening() {
	if w.notifier != nil {
		w.notifier.Close()
		w.notifier = nil
	}
}

// fallBack gives up every watch, so that other programs can have them.
func (w *watcher) fallBack(cause error) {
	w.stopListening()
	w.out.Emit(record.Diagnostic{
		Code:   "polling",
		Reason: "the system refused a watch (" + cause.Error() + "), so files are compared at intervals",
		Remedy: "raise fs.inotify.max_user_watches and max_user_instances on Linux, or ulimit -n on macOS",
	})
}

// watchFolders makes the watches fit a listing, and reports whether it added any.
func (w *watcher) watchFolders(entries []tree.Entry, listed time.Time) (grown bool) {
	if w.notifier == nil {
		return false
	}
	wanted := worthWatching(w.project, entries, listed, w.notifier.folders)
	for folder := range w.notifier.folders {
		if !wanted[folder] {
			w.unwatch(folder)
		}
	}
	for folder := range wanted {
		if w.notifier.folders[folder] {
			continue
		}
		location, _ := w.project.Abs(folder)
		switch err := w.notifier.Add(location); {
		case err == nil:
			w.notifier.folders[folder], grown = true, true
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR):
			w.fallBack(err)
			return true
		}
	}
	return grown
}

func (w *watcher) unwatch(folder string) {
	location, _ := w.project.Abs(folder)
	_ = w.notifier.Remove(location) // the watch of a deleted folder is gone already
	delete(w.notifier.folders, folder)
}

func (w *watcher) handle(event fsnotify.Event) {
	if git := w.project.Git; git != nil && filepath.Dir(event.Name) == git.Dir {
		if name := filepath.Base(event.Name); name == "HEAD" || name == "index" {
			w.listSoon()
		}
		return
	}
	name, err := filepath.Rel(w.project.Root, event.Name)
	if err != nil {
		return
	}
	name = filepath.ToSlash(name)
	if old, known := w.files[name]; known {
		w.edited(name, old, event)
	} else if event.Has(fsnotify.Create) {
		w.listSoon()
	}
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		w.vanished(name)
	}
	if setsRules(name) {
		w.listSoon()
	}
}

// edited believes a write even if the stamp is the same, as it is for two edits in one tick of the clock.
func (w *watcher) edited(name string, old stamp, event fsnotify.Event) {
	now := w.stamp(name)
	if now != old || event.Op != fsnotify.Chmod {
		w.note(name)
	}
	if w.files[name] = now; now == (stamp{}) {
		delete(w.files, name)
	}
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		w.listSoon() // what has its name now may be a folder or a link
	}
}

// vanished drops the watches at and below a folder, which would follow it to its new name.
func (w *watcher) vanished(name string) {
	if name == project.StateDirName {
		w.listSoon()
	}
	if !w.notifier.folders[name] {
		return
	}
	for folder := range w.notifier.folders {
		if folder == name || strings.HasPrefix(folder, name+"/") {
			w.unwatch(folder)
		}
	}
	w.listSoon()
}

// setsRules reports whether a file has a say in which others belong to the project.
func setsRules(name string) bool {
	return path.Base(name) == ".gitignore" || name == ".neuralmindignore" || name == ".neuralmind.yaml" || name == ".neuralmind.yml"
}
