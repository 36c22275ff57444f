package write

import (
	"errors"
	"fmt"
	"time"

	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// commitEvery bounds the work that an interruption loses.
	commitEvery = 2 * time.Second
	// The first batches are smaller, so that a vector waits for at most a fifth of the time so far.
	commitSoonest = 100 * time.Millisecond
	commitShare   = 5
	reportEvery   = 32
)

// vectorSink saves vectors in batches.
type vectorSink struct {
	project project.Project
	pipe    *stream.Pipe
	// eager is set when batches may be saved before the input ends.
	eager bool

	store      *vectors.Store
	batch      vectors.Batch
	dimensions int
	started    time.Time
	lastCommit time.Time
	stored     int
	total      int
}

// expect notes how many vectors are on their way.
func (s *vectorSink) expect(progress record.Progress) error {
	if progress.Task == record.TaskVectors {
		s.total = progress.Total
	}
	s.pipe.Emit(progress)
	return nil
}

func (s *vectorSink) add(path, text string, e record.Embedding) error {
	if len(e.Vector) == 0 {
		return nil
	}
	if err := s.accept(e); err != nil {
		return err
	}
	s.store.Add(&s.batch, vectors.Key(path, text), vectors.Quantise(e.Vector))
	if s.stored++; s.stored%reportEvery == 0 || s.stored == s.total {
		s.pipe.Emit(record.Progress{Task: record.TaskVectors, Done: s.stored, Total: s.total})
	}
	if time.Since(s.lastCommit) < min(commitEvery, max(commitSoonest, time.Since(s.started)/commitShare)) || !s.eager {
		return nil
	}
	return s.commit()
}

func (s *vectorSink) accept(e record.Embedding) error {
	switch {
	case e.Model == "":
		return errors.New(`this vector has no "model"; an embedder must add both`)
	case s.store == nil:
		if !s.project.Built() {
			if err := s.project.Prepare(); err != nil {
				return err
			}
		}
		s.store, s.dimensions = vectors.Open(s.project, e.Model), len(e.Vector)
		s.started, s.lastCommit = time.Now(), time.Now()
	case e.Model != s.store.Model || len(e.Vector) != s.dimensions:
		return fmt.Errorf("this vector has %d dimensions from %q, after %d from %q; one stream takes one model",
			len(e.Vector), e.Model, s.dimensions, s.store.Model)
	}
	return nil
}

func (s *vectorSink) commit() error {
	if s.batch.Len() == 0 {
		return nil
	}
	if err := s.store.Commit(&s.batch); err != nil {
		return fmt.Errorf("saving vectors: %w", err)
	}
	s.batch, s.lastCommit = vectors.Batch{}, time.Now()
	return s.store.Merge()
}

// tidy converts the vectors of earlier versions, and frees those of texts that left
// the index long ago or, with all, at any time. Unless it is thorough, it leaves
// alone a store that was not written to.
func (s *vectorSink) tidy(thorough, all bool) error {
	written := s.store != nil
	if !written && thorough {
		if model := vectors.CurrentModel(s.project); model != "" {
			s.store = vectors.Open(s.project, model)
		}
	}
	if s.store == nil {
		return nil
	}
	if err := s.store.Convert(); err != nil || !written && !all {
		return err
	}
	snapshot, err := store.OpenOrEmpty(s.project)
	if err != nil || snapshot.Manifest.Generation == 0 {
		return err
	}
	defer snapshot.Close()
	live := map[uint64]bool{}
	for file := range snapshot.Content.Files() {
		for key := range file.VectorKeys() {
			live[key] = true
		}
	}
	return s.store.Prune(live, all)
}

func (s *vectorSink) close() {
	if s.store != nil {
		s.store.Close()
	}
}
