// Package filter copies a stream, adding vectors to the records that ask for one.
//
// One goroutine cuts the input into batches, workers embed them, and the caller's
// goroutine writes them in their original order.
package filter

import (
	"context"
	"errors"
	"io"
	"sync/atomic"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// batchesPerWorker is how far reading may run ahead of a batch that is slow to finish.
const batchesPerWorker = 8

type filter struct {
	embedder embedding.Embedder
	// workers holds a token for each batch being embedded.
	workers chan struct{}
	// queue holds the batches not yet written, in input order.
	queue chan *batch
	// failure is the embedder's first error, after which it is left alone.
	failure atomic.Pointer[error]
}

// Run writes a line to out for each line of in. If the embedder fails, records
// pass without vectors and one diagnostic before the end says why.
func Run(ctx context.Context, embedder embedding.Embedder, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workers := embedder.Capacity().Workers
	f := &filter{
		embedder: embedder,
		workers:  make(chan struct{}, workers),
		queue:    make(chan *batch, workers*batchesPerWorker),
	}
	var readErr error
	go func() {
		defer close(f.queue)
		readErr = f.read(ctx, stream.NewReader(in))
	}()
	if err := f.write(stream.NewWriter(out)); err != nil {
		return err
	}
	return readErr
}

func (f *filter) read(ctx context.Context, reader *stream.Reader) error {
	pending := newBatch()
	send := func() {
		if len(pending.entries) > 0 {
			f.start(ctx, pending)
			pending = newBatch()
		}
	}
	defer send()
	var frame framing
	for ctx.Err() == nil {
		line, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return frame.finish()
		}
		if err != nil {
			return err
		}
		if err := frame.observe(line); err != nil {
			return err
		}
		text, asks, err := request(line)
		if err != nil {
			return err
		}
		if asks && len(pending.texts) == 0 {
			send() // Earlier lines need not wait for the model.
		}
		pending.add(line, text, asks)
		if pending.full(f.embedder.Capacity().Batch) || reader.Idle() {
			send()
		}
	}
	return ctx.Err()
}

func (f *filter) start(ctx context.Context, b *batch) {
	if len(b.texts) == 0 || f.failure.Load() != nil {
		close(b.done)
	} else {
		f.workers <- struct{}{}
		go func() {
			f.embed(ctx, b)
			close(b.done)
			<-f.workers
		}()
	}
	select {
	case f.queue <- b:
	case <-ctx.Done():
	}
}

func (f *filter) embed(ctx context.Context, b *batch) {
	if f.failure.Load() != nil {
		return
	}
	result, err := f.embedder.Embed(ctx, b.texts)
	if err != nil {
		f.failure.CompareAndSwap(nil, &err)
		return
	}
	b.fill(result)
}

func (f *filter) write(out *stream.Writer) error {
	unexplained := false
	explain := func() {
		if unexplained {
			out.Emit(noModel(*f.failure.Load()))
		}
		unexplained = false
	}
	for {
		b, ok, err := receive(f.queue, out)
		if err != nil {
			return err
		}
		if !ok {
			explain()
			return out.Flush()
		}
		if _, _, err := receive(b.done, out); err != nil {
			return err
		}
		for _, entry := range b.entries {
			if entry.line.Type == record.TypeEnd {
				explain()
			}
			unexplained = unexplained || entry.wanting
			out.Pass(entry.line)
		}
	}
}

// receive reads from a channel, flushing the output first if it has to wait.
func receive[T any](from <-chan T, out *stream.Writer) (value T, ok bool, err error) {
	select {
	case value, ok = <-from:
	default:
		if err = out.Flush(); err == nil {
			value, ok = <-from
		}
	}
	return value, ok, err
}

func noModel(err error) record.Diagnostic {
	problem := &embedding.Problem{Cause: err, Remedy: `run "nm-embed model" to check the embedder`}
	errors.As(err, &problem)
	return record.Diagnostic{Code: record.CodeNoModel, Reason: problem.Cause.Error(), Remedy: problem.Remedy}
}
