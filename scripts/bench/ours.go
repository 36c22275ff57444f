package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/scripts/internal/suite"
)

const (
	// maxHits bounds the search for ten distinct files.
	maxHits = 640
	// The time that the background embedder is given to start, and to stop.
	embedderStart = 2 * time.Second
	embedderStop  = 30 * time.Second
)

// ours is this project's command line.
type ours struct{ program }

// ours fails unless the model works, since search would quietly use words alone.
func (b *bench) ours() (ours, error) {
	embedder, err := b.program("ours", filepath.Join(b.Bin, "nm-embed"), "NEURALMIND_ONNX_MODEL_DIR="+b.Model, "NEURALMIND_VECTORS=background")
	if err == nil {
		_, err = embedder.output("model")
	}
	driver := ours{embedder}
	driver.path = filepath.Join(b.Bin, "neuralmind")
	return driver, err
}

func (o ours) wordsOnly() ours { return ours{o.with("NEURALMIND_VECTORS=off")} }

func (o ours) buildWithVectors(root string) error {
	_, err := o.output("build", root, "--vectors", "wait")
	return err
}

func (o ours) search(root, text string, n int) (hits []suite.Hit, err error) {
	err = o.decode(&hits, "search", "--json", "--n", strconv.Itoa(n), "--", root, text)
	return hits, err
}

// ranking returns the first ten hits and the first ten distinct files.
func (o ours) ranking(root, text string) (first []suite.Hit, files []string, err error) {
	for n := suite.Depth; ; n *= 4 {
		hits, err := o.search(root, text, n)
		if n == suite.Depth {
			first = hits
		}
		files = suite.Files(hits)
		if err != nil || len(files) >= suite.Depth || len(hits) < n || n >= maxHits {
			return first, files[:min(len(files), suite.Depth)], err
		}
	}
}

// answer is the output of "query --json".
type answer struct {
	Context string      `json:"context"`
	Tokens  int         `json:"tokens"`
	Hits    []suite.Hit `json:"hits"`
}

func (o ours) query(root, text string) (result answer, err error) {
	err = o.decode(&result, "query", "--json", "--", root, text)
	return result, err
}

// stopEmbedder ends the background embedder that the first build of root has just started.
func stopEmbedder(root string) error {
	state := filepath.Join(root, project.StateDirName)
	lock := filepath.Join(state, "vectors.lock")
	pid := awaitPID(filepath.Join(state, "vectors.pid"))
	unlock, free, err := safefile.TryLock(lock)
	if err != nil {
		return err
	}
	if !free {
		if pid > 1 { // The lock is held, so the pid is still the embedder's. It may be exiting.
			_ = syscall.Kill(pid, syscall.SIGTERM)
		}
		ctx, cancel := context.WithTimeout(context.Background(), embedderStop)
		defer cancel()
		if unlock, err = safefile.Lock(ctx, lock); err != nil {
			return fmt.Errorf("waiting for the background embedder to stop: %w", err)
		}
	}
	unlock()
	return nil
}

// awaitPID returns the process id in a file, or 0 if none appears.
func awaitPID(path string) int {
	for deadline := time.Now().Add(embedderStart); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		data, _ := os.ReadFile(path)
		if pid, err := strconv.Atoi(strings.TrimSpace(string(data))); err == nil {
			return pid
		}
	}
	return 0
}
