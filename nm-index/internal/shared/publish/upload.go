package publish

import (
	"path/filepath"
	"slices"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/shared/database"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

func (job *publication) addPack(file *pack.File, digests []byte, vectorKeys []uint64) (string, error) {
	name, added, err := job.db.AddPack(file, digests, vectorKeys, job.Repair)
	if added {
		job.next.NewBytes += file.Size()
	}
	return name, err
}

func (job *publication) addCommunities() error {
	if len(job.communities) == 0 {
		return nil
	}
	for i, community := range job.communities {
		if slices.ContainsFunc(community.Paths, isPrivate) { // its name is made from its paths
			paths := slices.DeleteFunc(community.Paths, isPrivate)
			job.communities[i] = record.Community{ID: community.ID, Size: community.Size, Paths: paths}
		}
	}
	file, err := store.PackCommunities(filepath.Join(job.scratch.Root, "communities"), job.communities)
	if err != nil {
		return err
	}
	defer file.Close()
	job.next.Communities, err = job.addPack(file, nil, nil)
	return err
}

// addSegments stores the new layers of both stacks, and returns their manifest.
func (job *publication) addSegments(content, edges difference, unchanged bool) (m store.Manifest, err error) {
	m = store.Manifest{Format: segment.Version, WordsVersion: words.Version, LinkState: job.linkState}
	merge := !unchanged || job.Compact
	if m.Content, err = job.addStack(content, merge); err != nil {
		return m, err
	}
	if m.Edges, err = job.addStack(edges, merge); err != nil {
		return m, err
	}
	job.next.Files = len(content.kept) + len(content.added)
	job.next.Packs = []string{}
	for _, entry := range slices.Concat(m.Content, m.Edges) {
		job.next.Packs = append(job.next.Packs, entry.Name)
	}
	if job.next.Communities != "" {
		job.next.Packs = append(job.next.Packs, job.next.Communities)
	}
	return m, nil
}

func (job *publication) addStack(d difference, restack bool) (entries []store.Entry, err error) {
	stack := d.base
	if restack {
		if stack, err = job.update.Restack(d.base, d.kept, d.added); err != nil {
			return nil, err
		}
	}
	for _, layer := range stack {
		name := layer.Name()
		if !database.IsPackName(name) {
			if name, err = job.addPack(layer.Pack(), job.digestsOf(layer, d.compute), store.Stack{layer}.VectorKeys()); err != nil {
				return nil, err
			}
		}
		entries = append(entries, layer.Entry(name))
	}
	return entries, nil
}

// addVectors stores those that are at hand, that the snapshot asks for, and that the database lacks.
func (job *publication) addVectors(wanted *store.Snapshot) error {
	if job.model.ID == 0 {
		return nil
	}
	stored, err := job.db.Keys(job.model, job.next.Packs)
	if err != nil {
		return err
	}
	var keys []uint64
	for file := range wanted.Content.Files() {
		for key := range file.VectorKeys() {
			if (job.Repair || !stored[key]) && job.vectors.Has(key) && !isPrivate(file.Path()) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	job.next.NewVectors, err = job.db.AddVectors(job.model, job.vectors, slices.Compact(keys), job.Repair)
	return err
}
