package decision

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// input is a whole stream. Only its decisions were not passed on.
type input struct {
	*stream.Pipe
	project   project.Project
	decisions []record.Decision
	subject
}

// filter runs a verb that reads all of its input, and then produces decisions.
func filter(std cli.IO, work func(input) ([]record.Decision, error)) (err error) {
	var in input
	if in.Pipe, err = stream.Open(std.In, std.Out); err != nil {
		return err
	}
	if in.project, err = in.Project(); err != nil {
		return err
	}
	if err := in.Each(in.take); err != nil {
		return err
	}
	found, err := work(in)
	if err != nil {
		return err
	}
	return finish(in.Pipe, found)
}

func (in *input) take(line stream.Line) (err error) {
	switch line.Type {
	case record.TypeDecision:
		return stream.Collect(line, &in.decisions)
	case record.TypeQuery:
		in.query, err = stream.Decode[record.Query](line)
	case record.TypeBlame:
		err = stream.Collect(line, &in.places)
	}
	in.Pass(line)
	return err
}

func finish(pipe *stream.Pipe, decisions []record.Decision) error {
	for _, d := range decisions {
		pipe.Emit(d)
	}
	return pipe.Close()
}

// save runs work on the input's decisions, if there are any.
func (in input) save(ctx context.Context, work func(Store, []record.Decision) ([]record.Decision, error)) ([]record.Decision, error) {
	if len(in.decisions) == 0 {
		return nil, nil
	}
	return write(ctx, in.project, func(s Store) ([]record.Decision, error) { return work(s, in.decisions) })
}
