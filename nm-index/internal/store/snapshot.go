package store

import (
	"errors"
	"slices"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Snapshot is one generation, open for reading.
type Snapshot struct {
	Project  project.Project
	Manifest Manifest
	Content  Stack
	Edges    Stack
	// remote is nil for the project's own index.
	remote Remote
}

// Open returns the current generation.
func Open(p project.Project) (*Snapshot, error) { return open(p, manifestPath(p)) }

// OpenOrEmpty is like [Open], but an index that must be built again is generation 0.
func OpenOrEmpty(p project.Project) (*Snapshot, error) {
	snapshot, err := Open(p)
	if errors.Is(err, ErrNoIndex) || errors.Is(err, pack.ErrDamaged) {
		return &Snapshot{Project: p}, nil
	}
	return snapshot, err
}

func open(p project.Project, path string) (*Snapshot, error) {
	manifest, err := readManifest(p, path)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Project: p, Manifest: manifest}
	if s.Content, err = openStack(manifest.Content, s.openSegment); err == nil {
		s.Edges, err = openStack(manifest.Edges, s.openSegment)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close unmaps the generation.
func (s *Snapshot) Close() {
	for _, layer := range s.Layers() {
		layer.Close()
	}
	if s.remote != nil {
		s.remote.Close()
	}
}

// Base names this generation as the start of an update.
func (s *Snapshot) Base() record.Base {
	return record.Base{Generation: s.Manifest.Generation, LinkState: s.Manifest.LinkState}
}

// Verify checks every byte; see [pack.Guard].
func (s *Snapshot) Verify() {
	for _, layer := range s.Layers() {
		layer.Verify()
	}
}

// Layers returns every segment.
func (s *Snapshot) Layers() Stack { return slices.Concat(s.Content, s.Edges) }

// Head returns a file's head, with its latest stat.
func (s *Snapshot) Head(file File) segment.Head {
	head := file.Layer.Head(file.Number)
	if stat, touched := s.Manifest.Stats[head.Path]; touched {
		head.Stat = stat
	}
	return head
}

// Indexed returns the file at path, unless it is unknown or was skipped.
func (s *Snapshot) Indexed(path string) (File, bool) {
	file, ok := s.Content.Find(path)
	return file, ok && !file.Skipped()
}

// EdgesFrom returns the edges and possible calls that start in the file at path.
func (s *Snapshot) EdgesFrom(path string) ([]record.Edge, []record.Possible) {
	if file, ok := s.Edges.Find(path); ok {
		return file.Layer.Edges(file.Number)
	}
	return nil, nil
}
