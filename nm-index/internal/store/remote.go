package store

import (
	"cmp"
	"errors"
	"fmt"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Remote is what a snapshot needs of a place other than the project's folder.
type Remote interface {
	// Pack opens a segment, or [CommunitiesPack], which is nil if there are none.
	Pack(name string, sections int) (*pack.File, error)
	// Model names the model whose vectors were written last.
	Model() string
	Vectors(model string) vectors.Remote
	// Caveats say how the snapshot differs from what is checked out.
	Caveats() []record.Diagnostic
	Close()
}

// Elsewhere, if a program sets it, opens snapshots for every verb that reads: the
// given generation if that is there, else the one that suits the project.
var Elsewhere func(p project.Project, generation int64) (*Snapshot, error)

// OpenRemote opens the generation that a sealed manifest describes. Closing it closes remote.
func OpenRemote(p project.Project, sealedManifest []byte, remote Remote) (*Snapshot, error) {
	manifest, ok := unseal(sealedManifest)
	if !ok {
		return nil, fmt.Errorf("%w (the manifest cannot be read)", pack.ErrDamaged)
	}
	s := &Snapshot{Project: p, Manifest: manifest, remote: remote}
	var contentErr, edgesErr error
	s.Content, contentErr = openStack(manifest.Content, s.openSegment)
	s.Edges, edgesErr = openStack(manifest.Edges, s.openSegment)
	return s, cmp.Or(contentErr, edgesErr)
}

// OpenAnywhere is [OpenOrEmpty] for a verb that also serves snapshots from [Elsewhere].
func OpenAnywhere(p project.Project, needed bool) (*Snapshot, error) {
	if Elsewhere == nil {
		return OpenOrEmpty(p)
	}
	snapshot, err := Elsewhere(p, 0)
	if errors.Is(err, ErrNoIndex) && !needed {
		return &Snapshot{Project: p}, nil
	}
	return snapshot, err
}

// Published reports whether the snapshot is from [Elsewhere].
func (s *Snapshot) Published() bool { return s.remote != nil }

func (s *Snapshot) openSegment(name string) (*segment.Segment, error) {
	if s.remote == nil {
		return segment.Open(segmentPath(s.Project, name))
	}
	return segment.OpenWith(func(sections int) (*pack.File, error) { return s.remote.Pack(name, sections) })
}

// Model names the model whose vectors were written last, if any were.
func (s *Snapshot) Model() string {
	if s.remote != nil {
		return s.remote.Model()
	}
	return vectors.CurrentModel(s.Project)
}

// Vectors opens a model's vectors.
func (s *Snapshot) Vectors(model string) *vectors.Store {
	if s.remote != nil {
		return vectors.OpenRemote(model, s.remote.Vectors(model))
	}
	return vectors.Open(s.Project, model)
}
