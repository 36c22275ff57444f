package vectors

import "neuralmind/nm-index/internal/dot"

// Remote is one model's vectors of one snapshot, kept and compared elsewhere.
// Its methods panic when that fails; see pack.Guard.
type Remote interface {
	// Width is 0 without vectors.
	Width() int
	Size() int64
	Has(key uint64) bool
	// Cosines compares a query with every vector.
	Cosines(query Vector) map[uint64]float32
	// Fetch calls use with those of the vectors that exist.
	Fetch(keys []uint64, use func(uint64, Vector))
}

// OpenRemote returns a store that can only be read.
func OpenRemote(model string, remote Remote) *Store { return &Store{Model: model, remote: remote} }

// Has reports whether there is a vector with the given key.
func (s *Store) Has(key uint64) bool {
	if s.remote != nil {
		return s.remote.Has(key)
	}
	_, ok := s.Find(key)
	return ok
}

// Similarity returns the function that compares a query with the vector of a key.
func (s *Store) Similarity(query Vector) func(key uint64) (cosine float32, ok bool) {
	if s.remote != nil {
		cosines := s.remote.Cosines(query)
		return func(key uint64) (float32, bool) { cosine, ok := cosines[key]; return cosine, ok }
	}
	return func(key uint64) (float32, bool) {
		if v, ok := s.Find(key); ok {
			return query.Cosine(v), true
		}
		return 0, false
	}
}

// Load fetches remote vectors, all at once, so that [Store.Find] finds them.
func (s *Store) Load(keys []uint64) {
	if s.remote == nil {
		return
	}
	s.loaded = make(map[uint64]Vector, len(keys))
	s.remote.Fetch(keys, func(key uint64, v Vector) { s.loaded[key] = v })
}

// Numbers returns the vector's values, and the scale that gives them unit length.
func (v Vector) Numbers() (values []int8, scale float32) {
	if v.codes != nil {
		return dot.Expand(v.codes, &levels), v.scale
	}
	return v.values, v.scale
}

// Restore is the inverse of [Vector.Numbers], for a vector of the given model. It is false for a wrong width.
func Restore(model string, values []int8, scale float32) (Vector, bool) {
	if fits := len(values)%dot.Lane == 0; !fits || !takesCodes(model) {
		return Vector{values: values, scale: scale}, fits
	}
	codes := make([]byte, len(values)/2)
	for i := range codes {
		at := i + i/dot.Half*dot.Half
		codes[i] = nearestCode(float64(values[at])) | nearestCode(float64(values[at+dot.Half]))<<4
	}
	return Vector{codes: codes, scale: scale}, true
}

// Stored returns the vector as precise as a model's are stored.
func (v Vector) Stored(model string) Vector {
	if takesCodes(model) {
		return v.coded()
	}
	return v
}
