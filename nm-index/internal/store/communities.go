package store

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Communities lag behind generations, in one pack: the project's id, the records
// as JSON, the sorted uint64 hashes of all paths, and each one's uint32 community.
const (
	sectionProject = iota
	sectionRecords
	sectionPaths
	sectionIDs
	communitySections
)

func communitiesPath(p project.Project) string {
	return filepath.Join(p.StateDir(), "communities.pack")
}

// CommunitiesPack is what a [Remote] is asked for to get its communities.
const CommunitiesPack = "communities"

// SaveCommunities replaces the project's communities.
func SaveCommunities(p project.Project, communities []record.Community) error {
	if err := p.Prepare(); err != nil {
		return err
	}
	return saveCommunities(communitiesPath(p), p.ID(), communities)
}

// PackCommunities writes communities to path as a [Remote] keeps them, and opens that.
func PackCommunities(path string, communities []record.Community) (*pack.File, error) {
	if err := saveCommunities(path, "", communities); err != nil {
		return nil, err
	}
	return pack.Open(path, communitySections)
}

func saveCommunities(path, projectID string, communities []record.Community) error {
	byPath := map[uint64]uint32{}
	for _, community := range communities {
		for _, path := range community.Paths {
			byPath[xxh3.HashString(path)] = uint32(community.ID)
		}
	}
	paths := slices.Sorted(maps.Keys(byPath))
	ids := make([]uint32, len(paths))
	for i, path := range paths {
		ids[i] = byPath[path]
	}
	records, err := json.Marshal(communities)
	if err != nil {
		return err
	}
	return pack.Write(path, []byte(projectID), records, pack.Rows(paths), pack.Rows(ids))
}

// readCommunities skips a file that is missing or damaged. The next build writes another.
func (s *Snapshot) readCommunities(read func(*pack.File) error) {
	if s.remote != nil {
		file, err := s.remote.Pack(CommunitiesPack, communitySections)
		if pack.Must(err); file != nil {
			pack.Must(read(file))
		}
		return
	}
	file, err := pack.Open(communitiesPath(s.Project), communitySections)
	if err != nil {
		return
	}
	defer file.Close()
	_ = pack.Guard(func() error {
		if string(file.Section(sectionProject)) != s.Manifest.ProjectID {
			return nil
		}
		return read(file)
	})
}

// Communities returns the communities that were saved last.
func (s *Snapshot) Communities() (communities []record.Community) {
	s.readCommunities(func(file *pack.File) error { return json.Unmarshal(file.Section(sectionRecords), &communities) })
	return communities
}

// LabelCommunities gives each hit the community of its file, if it has one.
func (s *Snapshot) LabelCommunities(hits []record.Hit) {
	s.readCommunities(func(file *pack.File) error {
		paths, ids := pack.Table[uint64](file, sectionPaths), pack.Table[uint32](file, sectionIDs)
		for i, hit := range hits {
			if at, found := slices.BinarySearch(paths, xxh3.HashString(hit.Path)); found {
				hits[i].Community = new(int(ids[at]))
			}
		}
		return nil
	})
}
