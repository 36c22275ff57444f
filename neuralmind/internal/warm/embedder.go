// Package warm keeps the embedder running between questions, in this process or
// in the daemon. Loading its model is most of what a question costs.
package warm

import (
	"context"
	"sync"
	"time"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// patience is how long an answer may take, the loading of the model included.
	patience = 10 * time.Second
	// rest is how long an embedder that gave no vector is left alone.
	rest = time.Minute
)

// Source gives a query its vector. When it cannot, the caller runs the embedder
// as an ordinary stage, which also says what is wrong.
type Source interface {
	Embed(ctx context.Context, root string, query record.Query) (record.Query, bool)
}

// Embedder is a [Source] that keeps one child process. It is safe for concurrent use.
type Embedder struct {
	Tools pipeline.Toolbox

	mu       sync.Mutex
	stage    *pipeline.Open
	failedAt time.Time
}

// Embed starts the process if need be. It takes a few milliseconds, so it is not cancelled.
func (e *Embedder) Embed(_ context.Context, _ string, query record.Query) (record.Query, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(e.failedAt) < rest {
		return query, false
	}
	embedded, err := e.exchange(query)
	if err != nil || len(embedded.Vector) == 0 {
		e.close()
		e.failedAt = time.Now()
		return query, false
	}
	return embedded, true
}

func (e *Embedder) exchange(query record.Query) (embedded record.Query, err error) {
	if e.stage == nil {
		if e.stage, err = e.Tools.Open(pipeline.EmbedOffline); err != nil {
			return query, err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	line, err := e.stage.Exchange(ctx, query)
	if err != nil {
		return query, err
	}
	return stream.Decode[record.Query](line)
}

// Load has the model loaded before the first question needs it.
func (e *Embedder) Load() { e.Embed(context.Background(), "", record.Query{Text: "model"}) }

// Warm reports whether the model is loaded.
func (e *Embedder) Warm() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.stage != nil
}

// Close ends the process for good.
func (e *Embedder) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.close()
	e.failedAt = time.Now()
}

func (e *Embedder) close() {
	if e.stage != nil {
		e.stage.Close()
		e.stage = nil
	}
}
