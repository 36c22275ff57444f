package transcript

import (
	"context"
	"errors"
	"io/fs"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the commands.
var Verb = cli.Verb{
	Name:    "transcript",
	Summary: "Keep what was said in agents' sessions, and find it again",
	Details: "\nAll but keep read nothing. They exit 64 for an id that is not kept.",
	Example: `nm-learn transcript search "why we dropped the cache"`,
	Verbs: []cli.Verb{
		keepVerb,
		reading[bookmarks]("bookmarks", "", "Tell how far agents' files have been read", "a bookmark for each transcript", ""),
		reading[list]("list", "", "List the transcripts, the last saved first", "transcript records", ""),
		reading[search]("search", "TEXT", "Rank passages by their words", "passages, and a rest record if there are more", `"flaky test"`),
		reading[grep]("grep", "PATTERN [ID...]", "Find the lines that match", "a passage for each, and a rest record if there are more", `'exit code [1-9]'`),
		reading[peek]("peek", "ID", "Read lines of a transcript, or where a note was written", "the transcript, passages, and a rest record if there are more", "5b1a --around 120"),
		reading[export]("export", "[ID...]", "Give whole transcripts", "each transcript record, then its turns", "5b1a"),
		reading[remove]("delete", "ID...", "Delete transcripts", "a transcript record with the id of each", "--all"),
		reading[remind]("remind", "", "Mention a transcript that no lesson came from, once", "a context, or nothing; it also removes expired transcripts", "--session s2"),
	},
}

// where is the flag of every command that reads no stream.
type where struct {
	Project string `long:"project" value-name:"PATH" description:"The project; by default the one around here"`
}

func (w where) root() string { return w.Project }

// answerer is the flags of such a command.
type answerer interface {
	root() string
	answer(request) error
}

// request is one run of it.
type request struct {
	shelf
	ctx  context.Context
	emit func(record.Record)
}

type reader[A any, P interface {
	*A
	answerer
}] struct{ Flags A }

func reading[A any, P interface {
	*A
	answerer
}](name, usage, summary, produces, example string) cli.Verb {
	return cli.Verb{
		Name: name, Usage: usage, Summary: summary, Details: "\nProduces " + produces + ".",
		Example: "nm-learn transcript " + name + " " + example,
		New:     func() cli.Command { return new(reader[A, P]) },
	}
}

func (r *reader[A, P]) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(P(&r.Flags).root())
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	if err := P(&r.Flags).answer(request{shelf{p}, ctx, pipe.Emit}); err != nil {
		return err
	}
	return pipe.Close()
}

// with runs work on one transcript.
func (r request) with(name string, work func(*kept) error) error {
	k, err := openKept(r.path(name))
	if err != nil {
		return err
	}
	defer k.close()
	return work(k)
}

// each runs work on the given transcripts, or on all. Among all, one that cannot be read is only reported.
func (r request) each(ids []string, work func(*kept) error) error {
	names, err := r.choose(ids...)
	for _, name := range names {
		err := r.with(name, work)
		switch {
		case errors.Is(err, errEnough):
			return nil
		case err != nil && len(ids) > 0:
			return err
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			r.emit(record.Diagnostic{Code: "unreadable_transcript", Reason: err.Error()})
		}
	}
	return err
}

// errEnough ends [request.each] early.
var errEnough = errors.New("no more is wanted")
