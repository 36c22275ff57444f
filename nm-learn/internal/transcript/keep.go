package transcript

import (
	"context"
	"errors"
	"io/fs"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// worthMentioning is how many turns a session takes before it may have taught something.
const worthMentioning = 20

var keepVerb = cli.Verb{
	Name:    "keep",
	Summary: "Mask and keep the turns that are new, and remove expired transcripts",
	Details: `
Consumes one transcript record, its turns and, if there is one, its bookmark.
Produces the transcript as it is then. Nothing is kept without an "end" record.`,
	Example: "nm-learn transcript bookmarks | nm-hook transcript session.jsonl | nm-learn transcript keep",
	New:     func() cli.Command { return new(keep) },
}

type keep struct {
	Unframed bool `long:"unframed" description:"Keep the turns even without an \"end\" record"`
}

// keeper is one save.
type keeper struct {
	shelf
	draft  *draft
	unlock func()
	// before is the transcript as it was.
	before contents
}

func (c *keep) Run(ctx context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var k keeper
	if k.project, err = pipe.Project(); err != nil {
		return err
	}
	defer k.release()
	err = pipe.Each(func(line stream.Line) error {
		switch {
		case line.Type == record.TypeTranscript:
			return stream.Apply(line, func(about record.Transcript) error { return k.begin(ctx, about) })
		case line.Type == record.TypeTurn && k.draft == nil:
			return line.Errorf("a turn must follow a transcript record")
		case line.Type == record.TypeTurn:
			return stream.Apply(line, k.draft.add)
		case line.Type == record.TypeBookmark && k.draft != nil:
			return stream.Apply(line, k.mark)
		}
		pipe.Pass(line)
		return nil
	})
	switch {
	case err != nil:
		return err
	case k.draft == nil:
		return cli.Usagef("the input holds no transcript record")
	case !pipe.Ended() && !c.Unframed:
		return stream.Unended(cli.ExitUsage)
	}
	about, err := k.finish()
	if err != nil {
		return err
	}
	pipe.Emit(about)
	return pipe.Close()
}

func (k *keeper) begin(ctx context.Context, about record.Transcript) (err error) {
	if k.draft != nil || about.ID == "" {
		return cli.Usagef("the input must hold one transcript record, with an id")
	}
	if k.unlock, err = k.lock(ctx); err != nil {
		return err
	}
	old, err := openKept(k.path(nameOf(about.ID)))
	if err == nil {
		defer old.close()
		k.before = old.contents
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	k.draft, err = newDraft(k.dir(), about, old)
	return err
}

func (k *keeper) mark(bookmark record.Bookmark) error {
	if bookmark.From > k.before.Bookmark.Offset {
		return cli.Exitf(cli.ExitConflict, "the transcript was removed or replaced while it was being read; keep it again")
	}
	bookmark.From = 0
	k.draft.Bookmark = bookmark
	return nil
}

func (k *keeper) finish() (about record.Transcript, err error) {
	d := k.draft
	path := k.path(nameOf(d.Transcript.ID))
	if d.Transcript.Turns > 0 && (d.added() > 0 || d.Bookmark != k.before.Bookmark) {
		err = d.commit(path)
	}
	if err == nil && k.before.Transcript.Turns < worthMentioning && d.Transcript.Turns >= worthMentioning {
		err = safefile.Write(path+unmentioned, nil)
	}
	about = d.Transcript
	about.Added = d.added()
	return about, errors.Join(err, k.prune())
}

func (k *keeper) release() {
	if k.draft != nil {
		k.draft.discard()
	}
	if k.unlock != nil {
		k.unlock()
	}
}
