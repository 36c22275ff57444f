package main

import (
	"path/filepath"
	"strconv"

	"neuralmind/scripts/internal/suite"
)

// maxHits bounds the search for ten distinct files.
const maxHits = 640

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
