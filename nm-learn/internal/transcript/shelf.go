package transcript

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	extension = ".jsonl.zst"
	// unmentioned ends the name of an empty file beside a transcript that no session has been told of.
	unmentioned = ".new"
	// minPrefix is the shortest start of an id that stands for it.
	minPrefix = 4
)

// shelf is a project's transcripts.
type shelf struct{ project project.Project }

func (s shelf) dir() string { return s.project.TranscriptsDir() }

func (s shelf) path(name string) string { return filepath.Join(s.dir(), name+extension) }

// nameOf is the id itself, unless that is unfit to name a file.
func nameOf(id string) string {
	const fit = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if len(id) <= 128 && strings.Trim(id, fit) == "" {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return fmt.Sprintf("%x", sum[:12])
}

// item is what the folder tells of a transcript.
type item struct {
	name  string
	saved time.Time
	size  int64
}

// items lists the transcripts, the last saved first.
func (s shelf) items() (items []item, err error) {
	if err = safefile.CheckDir(s.dir()); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(s.dir())
	for _, entry := range entries {
		name, ours := strings.CutSuffix(entry.Name(), extension)
		if info, err := entry.Info(); ours && err == nil {
			items = append(items, item{name, info.ModTime(), info.Size()})
		}
	}
	slices.SortFunc(items, func(a, b item) int { return cmp.Or(b.saved.Compare(a.saved), strings.Compare(a.name, b.name)) })
	return items, err
}

// find returns the name of the transcript whose id is, or alone starts with, the given one.
func (s shelf) find(id string) (string, error) {
	items, err := s.items()
	if err != nil {
		return "", err
	}
	var names []string
	for _, item := range items {
		if item.name == nameOf(id) {
			return item.name, nil
		}
		if len(id) >= minPrefix && strings.HasPrefix(item.name, id) {
			names = append(names, item.name)
		}
	}
	switch len(names) {
	case 0:
		return "", cli.Exitf(cli.ExitNotFound, `no transcript %q is kept: it has expired (after %v days, or to make room), was deleted, `+
			`or its session has not ended yet; "neuralmind transcripts list" shows those that are`, id, settings.Own(settings.TranscriptDays).Text)
	case 1:
		return names[0], nil
	}
	return "", cli.Usagef("several transcripts start with %q, such as %s and %s; give more of the id", id, names[0], names[1])
}

// choose returns the names of the given transcripts, or of all if none is given.
func (s shelf) choose(ids ...string) (names []string, err error) {
	for _, id := range ids {
		name, err := s.find(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(ids) > 0 {
		return names, nil
	}
	items, err := s.items()
	for _, item := range items {
		names = append(names, item.name)
	}
	return names, err
}

// lock makes the folder, and waits until no other process is changing it.
func (s shelf) lock(ctx context.Context) (unlock func(), err error) {
	if s.project.ID() == "" {
		err = s.project.Prepare()
	}
	if err = cmp.Or(err, safefile.CheckDir(s.project.SharedDir())); err == nil {
		err = safefile.Mkdir(s.dir())
	}
	if err == nil {
		unlock, err = safefile.Lock(ctx, filepath.Join(s.dir(), "lock"))
	}
	if err != nil {
		return nil, err
	}
	abandoned, _ := fs.Glob(os.DirFS(s.dir()), safefile.TempPattern) // fails only for a bad pattern
	for _, name := range abandoned {
		if !strings.Contains(name, extension) {
			os.Remove(filepath.Join(s.dir(), name))
		}
	}
	return unlock, nil
}

func (s shelf) remove(name string) error {
	os.Remove(s.path(name) + unmentioned)
	if err := os.Remove(s.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// expired returns the transcripts that are too old, and the oldest of those that do not fit. The newest always fits.
func (s shelf) expired() (names []string, err error) {
	days, room := settings.Own(settings.TranscriptDays).Number(), settings.Own(settings.TranscriptMegabytes).Number()*1e6
	items, err := s.items()
	for i, item := range items {
		if room -= float64(item.size); i > 0 && room < 0 || time.Since(item.saved).Hours()/24 > days {
			names = append(names, item.name)
		}
	}
	return names, err
}

// prune needs the lock.
func (s shelf) prune() error {
	names, err := s.expired()
	for _, name := range names {
		err = errors.Join(err, s.remove(name))
	}
	return err
}
