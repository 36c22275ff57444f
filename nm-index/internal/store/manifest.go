// Package store keeps the index's generations.
//
//	.neuralmind/manifest.json         the current generation
//	.neuralmind/index/N.json          generation N, kept for a minute after the next
//	.neuralmind/index/NAME.seg        segments (see that package)
//
// A generation is two stacks of segments, one of content and one of edges, and
// the files in each that a later update replaced or removed. Writers stage
// segments privately and lock only to swap the manifest. Readers never wait.
package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path/filepath"
	"time"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/words"
)

// ErrNoIndex means that there is no index that this version may read.
var ErrNoIndex = errors.New("there is no index")

// Manifest describes one generation.
type Manifest struct {
	Format       int       `json:"format"`
	WordsVersion int       `json:"words_version"`
	ProjectID    string    `json:"project_id"`
	Generation   int64     `json:"generation"`
	BuiltAt      time.Time `json:"built_at"`
	LinkState    string    `json:"link_state,omitempty"`
	Content      []Entry   `json:"content"`
	Edges        []Entry   `json:"edges"`
	// Stats overrides the stat of files that were touched but not changed.
	Stats map[string]string `json:"stats,omitempty"`
}

// Entry is a segment, with the numbers of the files in it that no longer count.
type Entry struct {
	Name string   `json:"name"`
	Dead []uint32 `json:"dead,omitempty"`
}

// sealed is a manifest as it is saved, so that a flipped digit is noticed.
type sealed struct {
	Checksum uint32          `json:"checksum"`
	Manifest json.RawMessage `json:"manifest"`
}

func segmentDir(p project.Project) string   { return filepath.Join(p.StateDir(), "index") }
func manifestPath(p project.Project) string { return filepath.Join(p.StateDir(), project.ManifestName) }

func segmentPath(p project.Project, name string) string {
	return filepath.Join(segmentDir(p), filepath.Base(name))
}

func generationPath(p project.Project, generation int64) string {
	return filepath.Join(segmentDir(p), fmt.Sprintf("%d.json", generation))
}

func readManifest(p project.Project, path string) (Manifest, error) {
	var m Manifest
	var data []byte
	err := errors.Join(safefile.CheckDir(p.StateDir()), safefile.CheckDir(segmentDir(p)))
	if err == nil {
		data, err = safefile.Read(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%w in %s", ErrNoIndex, p.Root)
	}
	if err != nil {
		return m, err
	}
	m, ok := unseal(data)
	if !ok {
		return m, fmt.Errorf("%w (%s cannot be read)", pack.ErrDamaged, filepath.Base(path))
	}
	switch {
	case m.ProjectID == "" || m.ProjectID != p.ID():
		return m, fmt.Errorf("%w in %s that was built in this checkout", ErrNoIndex, p.Root)
	case m.Format != segment.Version || m.WordsVersion != words.Version:
		return m, fmt.Errorf("%w in %s that this version can read", ErrNoIndex, p.Root)
	}
	return m, nil
}

// currentGeneration is 0 without a manifest that can be read.
func currentGeneration(p project.Project) int64 {
	m, err := readManifest(p, manifestPath(p))
	if err != nil {
		return 0
	}
	return m.Generation
}

// Seal returns the manifest as it is saved.
func (m Manifest) Seal() ([]byte, error) {
	body, err := json.Marshal(m)
	return fmt.Appendf(nil, `{"checksum":%d,"manifest":%s}`+"\n", crc32.ChecksumIEEE(body), body), err
}

func unseal(data []byte) (m Manifest, ok bool) {
	var s sealed
	ok = json.Unmarshal(data, &s) == nil && crc32.ChecksumIEEE(s.Manifest) == s.Checksum && json.Unmarshal(s.Manifest, &m) == nil
	return m, ok
}

func (m Manifest) write(p project.Project) error {
	data, err := m.Seal()
	if err != nil {
		return err
	}
	if err := safefile.Write(generationPath(p, m.Generation), data); err != nil {
		return err
	}
	// Agents' plugins take this file as the sign that a project is built.
	status := fmt.Appendf(nil, `{"built_at":%q,"generation":%d}`+"\n", m.BuiltAt.Format(time.RFC3339), m.Generation)
	if err := safefile.Write(filepath.Join(p.StateDir(), "build_status.json"), status); err != nil {
		return err
	}
	return safefile.Write(manifestPath(p), data)
}
