package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/nm-embed/internal/hub"
	"neuralmind/nm-embed/internal/onnx"
	"neuralmind/nm-embed/internal/wordpiece"
)

const (
	// bulkAfter is the number of texts that shows a session tuned for throughput to be worth opening.
	bulkAfter = 16
	// compileTimeout bounds the wait for another process that is compiling.
	compileTimeout = 10 * time.Second
)

// model is a loaded model.
type model struct {
	description
	folder string
	// graph is nil when the session came straight from the source.
	graph   []byte
	session atomic.Pointer[onnx.Session]
	texts   atomic.Int64
}

func (m *model) embed(text embedding.Text) ([]float32, error) {
	if m.texts.Add(1) == bulkAfter && m.graph != nil {
		// Should this fail, the session in use gives the same vectors.
		if session, err := onnx.Open(m.graph, m.Signature, onnx.ForThroughput); err == nil {
			m.session.Store(session)
		}
	}
	return m.session.Load().Embed(m.Tokenizer.Encode(text.Words, text.MaxTokens))
}

// load opens the source's compiled form in cache, making that first if need be.
// Where it cannot be kept, the model still loads, more slowly.
func load(from source, cache string) (*model, error) {
	path := filepath.Join(cache, digest(from.folder)+"-"+runtime.GOARCH+compiledSuffix)
	if m, err := openCompiled(from, path); err == nil {
		return m, nil
	}
	if unlock, err := claim(cache); err == nil {
		defer unlock()
		if m, err := openCompiled(from, path); err == nil { // Another process was making it.
			return m, nil
		}
		if m, err := compile(from, path); err == nil {
			return m, nil
		}
	}
	return compile(from, "")
}

func claim(cache string) (unlock func(), err error) {
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), compileTimeout)
	defer cancel()
	return hub.Claim(ctx, cache)
}

func openCompiled(from source, path string) (*model, error) {
	about, graph, err := readCompiled(path)
	if err != nil {
		return nil, err
	}
	if version, err := onnx.Load(); err != nil || about.Stamp != from.stamp || about.Runtime != version {
		return nil, errors.New("the compiled model is out of date")
	}
	session, err := onnx.Open(graph, about.Signature, onnx.ForStart)
	m := &model{description: about, folder: from.folder, graph: graph}
	m.session.Store(session)
	return m, err
}

// compile loads a model from its source and, unless path is empty, writes its compiled form there.
func compile(from source, path string) (*model, error) {
	about, err := describe(from)
	if err != nil {
		return nil, err
	}
	graphPath := ""
	if path != "" {
		graphPath = filepath.Join(filepath.Dir(path), "tmp-graph.ort")
		defer os.Remove(graphPath)
	}
	session, err := onnx.Compile(from.model, about.Signature, graphPath)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from.model, err)
	}
	m := &model{description: about, folder: from.folder}
	m.session.Store(session)
	if path == "" {
		return m, nil
	}
	graph, err := os.ReadFile(graphPath)
	if err != nil {
		return nil, err
	}
	return m, writeCompiled(path, about, graph)
}

func describe(from source) (about description, err error) {
	about.Stamp = from.stamp
	if about.Runtime, err = onnx.Load(); err != nil {
		return about, err
	}
	if about.Name, err = from.identify(); err != nil {
		return about, err
	}
	data, err := os.ReadFile(from.tokenizer)
	if err != nil {
		return about, err
	}
	if about.Tokenizer, err = wordpiece.Parse(data); err != nil {
		return about, fmt.Errorf("%s: %w", from.tokenizer, err)
	}
	if about.Signature, err = onnx.Inspect(from.model); err != nil {
		return about, fmt.Errorf("%s: %w", from.model, err)
	}
	return about, nil
}
