package watch

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

const (
	// settle gathers the events of one save, or one git command.
	settle = 20 * time.Millisecond
	// The project is listed every pollEvery without notifications, and every
	// recheckEvery with them, in case some were lost.
	pollEvery    = time.Second
	recheckEvery = time.Minute
	// Between listings the watcher rests for at least restFactor times as long as the last took.
	restFactor = 5
	// patience is how many debounce intervals a batch waits for files that never rest.
	patience = 10
)

// stamp is what tells, without reading a file, that it changed.
type stamp struct{ size, modified int64 }

// watcher takes an event's word for a file that it knows. For anything else it lists
// the project again, so that package tree alone decides what belongs to it.
type watcher struct {
	project  project.Project
	out      *stream.Writer
	debounce time.Duration
	// notifier is nil while polling.
	notifier *notifier
	files    map[string]stamp
	// problem is why the last listing failed.
	problem string

	// A changed file is in unmarked, and then in batch.
	unmarked, batch map[string]bool
	// Each of these is when something is next due, or zero.
	listAt, markAt, emitAt time.Time
	// rested is the soonest time for another listing, and overdue the latest for the batch.
	rested, overdue time.Time
}

func newWatcher(p project.Project, out *stream.Writer, debounce time.Duration) *watcher {
	return &watcher{project: p, out: out, debounce: debounce, unmarked: map[string]bool{}, batch: map[string]bool{}}
}

// run ends only with ctx, or with an error.
func (w *watcher) run(ctx context.Context) error {
	if err := w.list(ctx); err != nil {
		return err
	}
	clear(w.unmarked) // everything is new to the first listing
	w.announce()
	for {
		if err := w.out.Flush(); err != nil {
			return err
		}
		events, failures := w.notifier.channels()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case event := <-events:
			w.handle(event)
		case <-failures: // events were lost
			w.listSoon()
		case <-time.After(time.Until(earliest(w.listAt, w.markAt, w.emitAt))):
		}
		if err := w.doWhatIsDue(ctx); err != nil {
			return err
		}
	}
}

func earliest(times ...time.Time) time.Time {
	return slices.MinFunc(slices.DeleteFunc(times, time.Time.IsZero), time.Time.Compare)
}

func isDue(at time.Time) bool { return !at.IsZero() && !time.Now().Before(at) }

func (w *watcher) doWhatIsDue(ctx context.Context) error {
	if isDue(w.listAt) {
		if err := w.listAgain(ctx); err != nil {
			return err
		}
	}
	if isDue(w.markAt) {
		w.mark()
	}
	if isDue(w.emitAt) {
		w.emitBatch()
	}
	return nil
}

func (w *watcher) announce() {
	w.out.Emit(record.Watching{Files: len(w.files), Folders: w.notifier.count(), Polling: w.notifier == nil})
}

func (w *watcher) listSoon() {
	w.listAt = earliest(w.listAt, time.Now().Add(max(settle, time.Until(w.rested))))
}

// listAgain outlasts a passing problem, such as settings saved half-written.
func (w *watcher) listAgain(ctx context.Context) error {
	if err := safefile.CheckDir(w.project.StateDir()); err != nil {
		return fmt.Errorf(`the project or its index is gone (%w); run "neuralmind watch" again`, err)
	}
	listening := w.notifier != nil
	switch err := w.list(ctx); {
	case err == nil:
		w.problem = ""
	case ctx.Err() == nil && err.Error() != w.problem:
		w.problem = err.Error()
		w.out.Emit(record.Diagnostic{Code: "not_listed", Reason: "new files go unseen for now: " + w.problem})
	}
	if listening && w.notifier == nil {
		w.announce()
	}
	return nil
}

// list notes how the project differs from when it was last listed, and watches its folders.
func (w *watcher) list(ctx context.Context) error {
	start := time.Now()
	listing, err := tree.List(ctx, w.project, false)
	grown := false
	if err == nil {
		w.compare(listing.Entries)
		grown = w.watchFolders(listing.Entries, start)
	}
	rest, every := restFactor*time.Since(start), recheckEvery
	if w.notifier == nil {
		every = pollEvery
	}
	w.rested, w.listAt = time.Now().Add(rest), time.Now().Add(max(rest, every))
	if grown { // a new folder may have changed between the listing and its watch
		w.listSoon()
	}
	return err
}

func (w *watcher) compare(entries []tree.Entry) {
	before := w.files
	w.files = make(map[string]stamp, len(entries))
	for _, entry := range entries {
		if entry.Skip != nil {
			continue
		}
		w.files[entry.Path] = w.stamp(entry.Path)
		if old, known := before[entry.Path]; !known || old != w.files[entry.Path] {
			w.note(entry.Path)
		}
		delete(before, entry.Path)
	}
	for gone := range before {
		w.note(gone)
	}
}

// stamp is zero for a file that is gone. An entry's own Stat will not do, being empty just after an edit.
func (w *watcher) stamp(path string) stamp {
	location, _ := w.project.Abs(path)
	info, err := os.Lstat(location)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

func (w *watcher) note(path string) {
	if w.unmarked[path] = true; w.markAt.IsZero() {
		w.markAt = time.Now().Add(settle)
	}
}

// mark tells readers of the changes at once, and adds them to the batch.
func (w *watcher) mark() {
	if w.markAt = (time.Time{}); len(w.unmarked) == 0 {
		return
	}
	if err := w.project.Mark(slices.Sorted(maps.Keys(w.unmarked))...); err != nil {
		w.out.Emit(record.Diagnostic{Code: "not_marked", Reason: "changes could not be marked for readers: " + err.Error()})
	}
	if len(w.batch) == 0 {
		w.overdue = time.Now().Add(patience * w.debounce)
	}
	maps.Copy(w.batch, w.unmarked)
	clear(w.unmarked)
	w.emitAt = earliest(w.overdue, time.Now().Add(w.debounce))
}

func (w *watcher) emitBatch() {
	if w.mark(); len(w.batch) > 0 {
		paths := slices.Sorted(maps.Keys(w.batch))
		w.out.Emit(record.Changed{Paths: paths, ByGit: writtenByGit(w.project, paths)})
	}
	clear(w.batch)
	w.emitAt = time.Time{}
}
