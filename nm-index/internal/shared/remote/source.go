package remote

import (
	"fmt"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/shared/database"
	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/project"
)

// Source is where one snapshot's pages and vectors come from.
type Source struct {
	Row *database.Snapshot

	db             *database.DB
	ownsConnection bool
	cache          *cache
	standing       standing
	tails          map[string]database.Tail
}

// Open opens a snapshot within the caller's transaction. Without a row, it is empty.
func Open(db *database.DB, p project.Project, row *database.Snapshot) (*store.Snapshot, error) {
	if row == nil {
		return &store.Snapshot{Project: p}, nil
	}
	return (&Source{Row: row, db: db, cache: new(cache)}).open(p)
}

func (s *Source) open(p project.Project) (snapshot *store.Snapshot, err error) {
	if s.tails, err = s.db.Tails(s.Row.Packs); err != nil {
		return nil, err
	}
	if snapshot, err = store.OpenRemote(p, s.Row.Manifest, s); err != nil {
		return nil, err
	}
	snapshot.Manifest.Generation, snapshot.Manifest.BuiltAt = s.Row.Generation, s.Row.PublishedAt
	return snapshot, nil
}

// Uncached keeps a reader of every page from filling the cache.
func (s *Source) Uncached() { s.cache = new(cache) }

// Pack implements [store.Remote].
func (s *Source) Pack(name string, sections int) (*pack.File, error) {
	if name == store.CommunitiesPack {
		if name = s.Row.Communities; name == "" {
			return nil, nil
		}
	}
	tail, ok := s.tails[name]
	if !ok || !database.IsPackName(name) {
		return nil, fmt.Errorf("%w (the pack %.12q is missing)", pack.ErrDamaged, name)
	}
	return pack.OpenRemote("the pack "+name[:12], tail.Size, tail.Bytes, sections, func(pages []pack.Page) error {
		pages = s.cache.fill(name, pages)
		err := s.db.Fill(name, pages)
		if err == nil {
			s.cache.keep(name, pages)
		}
		return err
	})
}

// Model implements [store.Remote].
func (s *Source) Model() string { return s.Row.Model }

// Close implements [store.Remote].
func (s *Source) Close() {
	if s.ownsConnection {
		s.db.Close()
	}
	s.cache.trim()
}

// Vectors implements [store.Remote].
func (s *Source) Vectors(name string) vectors.Remote {
	model, err := s.db.FindModel(name, s.Row.ModelID)
	pack.Must(err)
	return &modelVectors{db: s.db, model: model, packs: s.Row.Packs}
}

// modelVectors is one model's vectors of one snapshot.
type modelVectors struct {
	db    *database.DB
	model database.Model
	packs []string
	keys  map[uint64]bool
}

func must[T any](value T, err error) T {
	pack.Must(err)
	return value
}

func (v *modelVectors) present() map[uint64]bool {
	if v.keys == nil {
		v.keys = must(v.db.Keys(v.model, v.packs))
	}
	return v.keys
}

func (v *modelVectors) Width() int          { return v.model.Width }
func (v *modelVectors) Size() int64         { return int64(len(v.present())) * int64(2*v.model.Width) }
func (v *modelVectors) Has(key uint64) bool { return v.present()[key] }

func (v *modelVectors) Cosines(query vectors.Vector) map[uint64]float32 {
	return must(v.db.Cosines(v.model, v.packs, query))
}

func (v *modelVectors) Fetch(keys []uint64, use func(uint64, vectors.Vector)) {
	pack.Must(v.db.Vectors(v.model, keys, use))
}
