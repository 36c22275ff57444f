package audit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	// rotateAt is the size at which the newest entries become an archive.
	rotateAt = 8 << 20
	// tailSize has room for an unfinished line and the whole one before it.
	tailSize = 2*maxLine + 2
	// timeLayout has a fixed width, so that times sort as text.
	timeLayout = "2006-01-02T15:04:05.000000Z"
)

// Append masks events and adds them to the chain. It waits for other writers until ctx ends.
func (l Log) Append(ctx context.Context, events ...record.Audit) error {
	if err := l.append(ctx, events); err != nil {
		return fmt.Errorf("the audit log in %s cannot be written: %w", l, err)
	}
	return nil
}

func (l Log) append(ctx context.Context, events []record.Audit) error {
	shared := filepath.Dir(string(l))
	if err := os.MkdirAll(shared, 0o700); err != nil {
		return err
	}
	if err := safefile.CheckDir(shared); err != nil {
		return err
	}
	if err := safefile.Mkdir(string(l)); err != nil {
		return err
	}
	unlock, err := safefile.Lock(ctx, l.path(lockName))
	if err != nil {
		return err
	}
	defer unlock()
	w := writer{Log: l}
	if err := w.resume(); err != nil {
		return err
	}
	if err := w.write(events); err != nil {
		return err
	}
	return w.prune()
}

// writer is one holder of the lock.
type writer struct {
	Log
	last link
	// own is what the log has to say of itself first.
	own []record.Audit
	// surplus has the archives to delete once the chain says so, the oldest first.
	surplus []string
}

func (w *writer) note(action, key string, value any) {
	w.own = append(w.own, record.Audit{Category: ownCategory, Action: action, Details: map[string]any{key: value}})
}

// resume finds the end of the chain. That is the head unless a writer died before
// moving it, so entries that were cut from the file leave a gap for good.
func (w *writer) resume() error {
	tail, size, err := w.mendedTail()
	if err != nil {
		return err
	}
	head, hasHead := w.head()
	w.last = head
	line := tail[bytes.LastIndexByte(bytes.TrimSpace(tail), '\n')+1:]
	if seq := int(gjson.GetBytes(line, "seq").Int()); seq > head.seq && isSealed(bytes.TrimSpace(line)) {
		w.last = link{seq, gjson.GetBytes(line, "sha256").Str}
	}
	if !hasHead || w.last != head {
		if err := safefile.Write(w.path(headName), w.last.text()); err != nil {
			return err
		}
	}
	if !hasHead && size > 0 {
		w.note(actionRecover, "lost", headName)
	}
	archive := archiveName(w.last.seq)
	if size >= rotateAt {
		if err := os.Rename(w.path(currentName), w.path(archive)); err != nil {
			return err
		}
	}
	if _, err := os.Lstat(w.path(archive)); err == nil {
		w.note(actionRotate, "archive", archive)
		w.own[0], w.own[len(w.own)-1] = w.own[len(w.own)-1], w.own[0]
		return w.planPruning()
	}
	return nil
}

// mendedTail returns the end of the newest file and its size, after dropping a line that was never finished.
func (w *writer) mendedTail() (tail []byte, size int64, err error) {
	path := w.path(currentName)
	file, err := safefile.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	size = info.Size()
	tail = make([]byte, min(size, tailSize))
	if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
		return nil, 0, err
	}
	rest := tail[bytes.LastIndexByte(tail, '\n')+1:]
	switch {
	case len(rest) == 0:
		return tail, size, nil
	case !isUnfinished(rest):
		return tail, size, safefile.Append(path, []byte("\n"))
	}
	w.note(actionRecover, "unfinished_bytes", len(rest))
	size -= int64(len(rest))
	return tail[:len(tail)-len(rest)], size, os.Truncate(path, size)
}

// isUnfinished reports whether what follows a file's last newline could be the start of an entry.
func isUnfinished(rest []byte) bool {
	start := []byte(`{"format":`)
	return len(rest) <= maxLine && (bytes.HasPrefix(rest, start) || bytes.HasPrefix(start, rest)) && !json.Valid(rest)
}

func (w *writer) write(events []record.Audit) error {
	var lines []byte
	for _, event := range append(w.own, events...) {
		entry := newEntry(event)
		entry.Seq, entry.Previous, entry.Timestamp = w.last.seq+1, w.last.hash, time.Now().UTC().Format(timeLayout)
		line, hash, err := seal(entry)
		if len(line) > maxLine {
			entry.Details = map[string]any{"left_out_bytes": len(line)}
			line, hash, err = seal(entry)
		}
		if err != nil {
			return err
		}
		lines, w.last = append(append(lines, line...), '\n'), link{entry.Seq, hash}
	}
	if err := safefile.Append(w.path(currentName), lines); err != nil {
		return err
	}
	// In place: its size is fixed, and replacing a file makes some file systems wait for the disk.
	head, err := os.OpenFile(w.path(headName), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = head.Write(w.last.text())
	return cmp.Or(err, head.Close())
}
