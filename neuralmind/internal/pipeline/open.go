package pipeline

import (
	"context"
	"time"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Open is a stage that stays running, and answers each line with one line.
type Open struct {
	running *Running
	reader  *stream.Reader
}

// Open starts a stage. It must be closed.
func (t Toolbox) Open(stage Stage) (*Open, error) {
	running, err := t.Start(Of(stage))
	if err != nil {
		return nil, err
	}
	return &Open{running, stream.NewReader(running.output)}, nil
}

// Exchange sends a record and returns the answer. After an error, the stage can only be closed.
func (o *Open) Exchange(ctx context.Context, r record.Record) (stream.Line, error) {
	defer context.AfterFunc(ctx, func() {
		_ = o.running.input.SetDeadline(time.Now()) // pipes take deadlines wherever stages can be swapped
		_ = o.running.output.SetDeadline(time.Now())
	})()
	line, err := stream.Append(nil, r)
	if err == nil {
		_, err = o.running.input.Write(line)
	}
	if err != nil {
		return stream.Line{}, err
	}
	return o.reader.Next()
}

// Close ends the stage.
func (o *Open) Close() { o.running.Abort() }
