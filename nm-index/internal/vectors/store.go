package vectors

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

const (
	valuesExtension = ".vec"
	codesExtension  = ".vec4"
	modelFile       = "model"
)

// Store is the vectors of one model.
type Store struct {
	Model   string
	dir     string
	batches []*storedBatch // newest first

	remote Remote
	loaded map[uint64]Vector
}

func root(p project.Project) string { return filepath.Join(p.CacheDir(), "vectors") }

func isBatch(name string) bool {
	return filepath.Ext(name) == valuesExtension || filepath.Ext(name) == codesExtension
}

// CurrentModel names the model whose vectors were written last, if any were.
func CurrentModel(p project.Project) string {
	name, _ := safefile.Read(filepath.Join(root(p), modelFile))
	return string(name)
}

// Discard deletes all the project's vectors.
func Discard(p project.Project) error { return os.RemoveAll(root(p)) }

// Open maps a model's vectors. Those that cannot be read count as missing, and
// will be computed again.
func Open(p project.Project, model string) *Store {
	s := &Store{Model: model, dir: filepath.Join(root(p), fmt.Sprintf("%016x", xxh3.HashString(model)))}
	// A batch vanishes when a writer merges it into a new one, which a second listing finds.
	if !s.load() {
		s.load()
	}
	return s
}

func (s *Store) load() (complete bool) {
	s.Close()
	entries, _ := safefile.ReadDir(s.dir)
	complete = true
	for _, entry := range slices.Backward(entries) {
		if !isBatch(entry.Name()) {
			continue
		}
		batch, err := openBatch(filepath.Join(s.dir, entry.Name()))
		switch {
		case err != nil:
			complete = complete && !errors.Is(err, fs.ErrNotExist)
		case len(s.batches) > 0 && batch.Width() != s.Width():
			batch.file.Close()
		default:
			s.batches = append(s.batches, batch)
		}
	}
	return complete
}

// Close unmaps the vectors.
func (s *Store) Close() {
	for _, batch := range s.batches {
		batch.file.Close()
	}
	s.batches, s.remote, s.loaded = nil, nil, nil
}

// Width is the width of the stored vectors, or 0 if there are none.
func (s *Store) Width() int {
	if s.remote != nil {
		return s.remote.Width()
	}
	if len(s.batches) == 0 {
		return 0
	}
	return s.batches[0].Width()
}

// Size is the vectors' length on disk.
func (s *Store) Size() int64 {
	if s.remote != nil {
		return s.remote.Size()
	}
	var size int64
	for _, batch := range s.batches {
		size += batch.file.Size()
	}
	return size
}

// Find returns the vector with the given key.
func (s *Store) Find(key uint64) (Vector, bool) {
	for _, batch := range s.batches {
		if v, ok := batch.find(key); ok {
			return v, true
		}
	}
	v, ok := s.loaded[key]
	return v, ok
}

// Add appends a vector to a batch, as precise as the store keeps them.
func (s *Store) Add(batch *Batch, key uint64, v Vector) {
	batch.add(key, v.Stored(s.Model))
}

// Commit saves a batch and makes the store's model the current one. It never
// makes the cache folder, so a writer stops when its project is deleted.
func (s *Store) Commit(batch *Batch) error {
	for _, dir := range []string{filepath.Dir(s.dir), s.dir} {
		if err := safefile.Mkdir(dir); err != nil {
			return err
		}
	}
	if batch.Len() > 0 {
		name := fmt.Sprintf("%016x-%d", time.Now().UnixNano(), os.Getpid())
		if err := batch.write(filepath.Join(s.dir, name)); err != nil {
			return err
		}
	}
	return safefile.Write(filepath.Join(filepath.Dir(s.dir), modelFile), []byte(s.Model))
}
