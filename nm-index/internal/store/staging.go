package store

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

const (
	stagedPrefix = "staged-"
	// segmentBytes bounds a builder's memory, and keeps offsets within 32 bits.
	segmentBytes = 32 << 20
)

// staging holds the segments that an update wrote and no manifest names yet.
// It touches the disk only when there is something to write.
type staging struct {
	project project.Project

	mu     sync.Mutex
	layers Stack
	// owner starts the names of its files, and names the lock that shows that it lives.
	owner  string
	unlock func()
}

func (s *staging) prepare() error {
	if err := s.project.Prepare(); err != nil {
		return err
	}
	return safefile.Mkdir(segmentDir(s.project))
}

// claim takes the lock, once, and frees the space that interrupted writers took.
func (s *staging) claim() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unlock != nil {
		return nil
	}
	sweepStaged(s.project, time.Now())
	s.owner = rand.Text()[:16]
	s.unlock, err = safefile.Lock(context.Background(), s.path(lockName))
	return err
}

func (s *staging) path(name string) string { return stagedPath(s.project, s.owner, name) }

func stagedPath(p project.Project, owner, name string) string {
	return filepath.Join(segmentDir(p), stagedPrefix+owner+"-"+name)
}

func (s *staging) write(builder *segment.Builder, dead map[uint32]bool) (*Layer, error) {
	return s.save(builder.Write, dead)
}

func (s *staging) save(write func(path string) error, dead map[uint32]bool) (*Layer, error) {
	if err := s.prepare(); err != nil {
		return nil, err
	}
	if err := s.claim(); err != nil {
		return nil, err
	}
	layer := &Layer{name: rand.Text()[:16] + ".seg", dead: dead}
	err := write(s.path(layer.name))
	if err == nil {
		layer.Segment, err = segment.Open(s.path(layer.name))
	}
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.layers = append(s.layers, layer)
	return layer, nil
}

// publish gives the segments that m names their final names.
func (s *staging) publish(m Manifest) error {
	for _, entry := range slices.Concat(m.Content, m.Edges) {
		if slices.ContainsFunc(s.layers, func(l *Layer) bool { return l.name == entry.Name }) {
			if err := os.Rename(s.path(entry.Name), filepath.Join(segmentDir(s.project), entry.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *staging) discard() {
	for _, layer := range s.layers {
		layer.Close()
		os.Remove(s.path(layer.name)) // already gone if it was published
	}
	if s.unlock != nil {
		s.unlock()
		os.Remove(s.path(lockName))
	}
}

// stackWriter spreads files over as many segments as they need. When a path
// comes twice, the later file wins.
type stackWriter struct {
	staging *staging
	written Stack
	builder *segment.Builder
	numbers map[string]uint32
	dead    map[uint32]bool
}

func (w *stackWriter) add(path string, fill func(*segment.Builder)) error {
	w.drop(path)
	if w.builder == nil {
		w.builder, w.numbers, w.dead = segment.NewBuilder(), map[string]uint32{}, map[uint32]bool{}
	}
	w.numbers[path] = uint32(w.builder.Len())
	fill(w.builder)
	if w.builder.Bytes() < segmentBytes {
		return nil
	}
	_, err := w.finish()
	return err
}

func (w *stackWriter) drop(path string) {
	w.written.kill(path)
	if number, ok := w.numbers[path]; ok {
		w.dead[number] = true
	}
}

func (w *stackWriter) finish() (Stack, error) {
	if w.builder != nil {
		layer, err := w.staging.write(w.builder, w.dead)
		if err != nil {
			return nil, err
		}
		w.written, w.builder, w.numbers = append(w.written, layer), nil, nil
	}
	return w.written, nil
}
