package publish

import (
	"encoding/json"
	"strings"

	"github.com/zeebo/xxh3"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/shared/database"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
)

const digestSize = 16

// digest stands for a file's path and all that a segment holds of it.
type digest [digestSize]byte

// digests holds those of each segment's files, one after another.
type digests map[*segment.Segment][]byte

func digestOf(parts ...any) digest {
	hash := xxh3.New()
	pack.Must(json.NewEncoder(hash).Encode(parts))
	return hash.Sum128().Bytes()
}

// contentDigest leaves out the stat, which differs in every checkout.
func contentDigest(file store.File) digest {
	content := file.Layer.Content(file.Number)
	content.Stat = ""
	return digestOf(content)
}

func edgesDigest(file store.File) digest {
	edges, possible := file.Layer.Edges(file.Number)
	return digestOf(file.Path(), edges, possible)
}

// digestsOf asks the database about the layers that it has, and works out the others'.
func (job *publication) digestsOf(layer *store.Layer, compute func(store.File) digest) []byte {
	all, known := job.digests[layer.Segment]
	switch {
	case known:
		return all
	case database.IsPackName(layer.Name()):
		var err error
		all, err = job.db.Digests(layer.Name())
		if pack.Must(err); len(all) != digestSize*len(layer.Files()) {
			pack.Fail("the pack %.12s has lost its digests", layer.Name())
		}
	default:
		for number := range uint32(len(layer.Files())) {
			one := compute(store.File{Layer: layer, Number: number})
			all = append(all, one[:]...)
		}
	}
	job.digests[layer.Segment] = all
	return all
}

// difference is how to get from a published stack to the one that is wanted.
type difference struct {
	base    store.Stack
	kept    map[store.File]bool
	added   []store.File
	compute func(store.File) digest
}

func (job *publication) compare(base, wanted store.Stack, compute func(store.File) digest) difference {
	of := func(file store.File) digest {
		return digest(job.digestsOf(file.Layer, compute)[file.Number*digestSize:])
	}
	published := map[digest]store.File{}
	for file := range base.Files() {
		published[of(file)] = file
	}
	d := difference{base: base, kept: map[store.File]bool{}, compute: compute}
	for file := range wanted.Files() {
		if same, ok := published[of(file)]; ok {
			d.kept[same] = true
		} else if !isPrivate(file.Path()) {
			d.added = append(d.added, file)
		}
	}
	return d
}

// isPrivate is true of the documents that a user ingested from outside the project.
func isPrivate(path string) bool { return strings.HasPrefix(path, record.OutsidePrefix) }

func (d difference) same() bool { return len(d.added) == 0 && len(d.kept) == d.base.Count() }

func (d difference) count(wanted *store.Snapshot) (written record.Written) {
	base := store.Snapshot{Content: d.base}
	for _, file := range d.added {
		nodes := 1 + int(file.Row().Symbols)
		switch _, was := base.Indexed(file.Path()); {
		case file.Skipped():
		case was:
			written.Updated, written.NodesUpdated = written.Updated+1, written.NodesUpdated+nodes
		default:
			written.Added, written.NodesAdded = written.Added+1, written.NodesAdded+nodes
		}
	}
	for file := range d.base.Files() {
		if d.kept[file] || file.Skipped() {
			continue
		}
		if _, stays := wanted.Indexed(file.Path()); !stays {
			written.Removed++
		}
	}
	return written
}
