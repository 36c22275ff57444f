package transcript

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

type bookmarks struct{ where }

func (*bookmarks) answer(r request) error {
	return r.each(nil, func(k *kept) error {
		if k.Bookmark.Offset > 0 {
			r.emit(k.Bookmark)
		}
		return nil
	})
}

type list struct{ where }

func (*list) answer(r request) error {
	lessons, err := r.notesBySource()
	if err != nil {
		r.emit(record.Diagnostic{Code: "lessons_not_counted", Reason: err.Error()})
	}
	return r.each(nil, func(k *kept) error {
		k.Transcript.Lessons = new(lessons[k.Transcript.ID])
		r.emit(k.Transcript)
		return nil
	})
}

func (r request) notesBySource() (counts map[string]int, err error) {
	err = note.Read(r.ctx, r.project, func(notes note.Store) (err error) {
		counts, err = notes.CountBySource()
		return err
	})
	return counts, err
}

type export struct {
	where
	Args struct{ IDs []string } `positional-args:"yes"`
}

func (c *export) answer(r request) error {
	return r.each(c.Args.IDs, func(k *kept) error {
		r.emit(k.Transcript)
		return k.turns(1, func(turn record.Turn) bool { r.emit(turn); return true })
	})
}

type remove struct {
	where
	All  bool                   `long:"all" description:"Delete every transcript"`
	Args struct{ IDs []string } `positional-args:"yes"`
}

func (c *remove) answer(r request) error {
	if c.All == (len(c.Args.IDs) > 0) {
		return cli.Usagef("name the transcripts to delete, or give --all alone")
	}
	names, err := r.choose(c.Args.IDs...)
	if err != nil || len(names) == 0 {
		return err
	}
	unlock, err := r.lock(r.ctx)
	if err != nil {
		return err
	}
	defer unlock()
	for _, name := range names {
		if err := r.remove(name); err != nil {
			return err
		}
		r.emit(record.Transcript{ID: name})
	}
	return nil
}

type remind struct {
	where
	Session string `long:"session" value-name:"ID" description:"The session that is told, whose own transcript is never mentioned"`
}

func (c *remind) answer(r request) error {
	if err := r.pruneIfIdle(); err != nil || !settings.Get(r.project, settings.TranscriptReminder).On() {
		return err
	}
	names, err := r.choose()
	for _, name := range names {
		// Of the sessions that start together, the one that removes the file tells of it.
		if name != nameOf(c.Session) && os.Remove(r.path(name)+unmentioned) == nil {
			return r.with(name, r.mention)
		}
	}
	return err
}

func (r request) mention(k *kept) error {
	lessons, err := r.notesBySource()
	if err == nil && lessons[k.Transcript.ID] == 0 {
		r.emit(record.Context{Text: fmt.Sprintf("NeuralMind: no lessons have been taken from the kept transcript %s (%d turns). "+
			"The neuralmind-extract-lessons skill does that, if the user wants it.", label(k.Transcript.ID), k.Transcript.Turns)})
	}
	return err
}

// pruneIfIdle does not wait for a save, which prunes as it ends.
func (r request) pruneIfIdle() error {
	if expired, err := r.expired(); len(expired) == 0 {
		return err
	}
	ctx, cancel := context.WithTimeout(r.ctx, 20*time.Millisecond)
	defer cancel()
	unlock, err := r.lock(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	} else if err != nil {
		return err
	}
	defer unlock()
	return r.prune()
}
