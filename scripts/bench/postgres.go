package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/postgres"
	"neuralmind/scripts/internal/suite"
)

const (
	sharedDatabase = "bench"
	// furtherCommits is how many of a repository's commits are published after the first.
	furtherCommits = 3
)

// sharedIndex is a server of the benchmark's own, and a folder for clones that were never built.
type sharedIndex struct {
	*bench
	server *postgres.Server
	driver ours
	folder string
}

// sharedSet is a set that is published from built, and read in clone.
type sharedSet struct {
	suite.Set
	driver       ours
	built, clone string
	first        record.Snapshot
}

func measurePostgres(b *bench) (*table, error) {
	x, err := b.startSharedIndex()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(x.folder)
	defer x.server.Stop()
	t := &table{title: "The shared index", columns: []string{
		"Repository", "NDCG@10, local", "NDCG@10, PostgreSQL", "Files", "First snapshot, kB", "Its vectors", "A further commit, kB", "Its vectors",
	}}
	var largest sharedSet
	var scores [][]float64
	for _, set := range suite.Family(b.sets, suite.Semble) {
		b.progress("%s: publishing, and asking %d questions of both back ends", set.Name, len(set.Questions))
		shared, score, err := x.measureSet(t, set)
		if err != nil {
			return nil, err
		}
		if scores = append(scores, score); shared.first.Bytes > largest.first.Bytes {
			largest = shared
		}
	}
	if len(scores) == 0 {
		return nil, fmt.Errorf("the questions have no %s set", suite.Semble)
	}
	t.addScores("**Mean**", means(scores))
	t.note("NDCG@10 is over ten hits, with vectors, and without memory or history on either side.")
	t.note("Sizes are the growth of the tables with their indexes. A further commit is the mean of up to %d real ones that touch the indexed folder, taken backwards.", furtherCommits)
	t.next, err = x.latencies(largest)
	return t, err
}

func (b *bench) startSharedIndex() (x sharedIndex, err error) {
	x.bench = b
	if x.driver, err = b.ours(); err != nil {
		return x, err
	}
	programs, err := output(exec.CommandContext(b.ctx, "scripts/find-postgres.sh", ".cache/postgres"))
	if err != nil {
		return x, err
	}
	if x.server, err = postgres.Start(strings.TrimSpace(string(programs))); err != nil {
		return x, err
	}
	address, err := x.server.NewDatabase(sharedDatabase)
	if err == nil {
		x.folder, err = os.MkdirTemp(b.Work, "shared-")
	}
	if err != nil {
		x.server.Stop()
	}
	x.driver = ours{x.driver.with("NEURALMIND_SHARED_URL="+address, "NEURALMIND_MEMORY=0", "NEURALMIND_HISTORY=0", "XDG_CACHE_HOME="+filepath.Join(x.folder, "cache"))}
	return x, err
}

// measureSet adds a set's row to t.
func (x sharedIndex) measureSet(t *table, set suite.Set) (s sharedSet, scores []float64, err error) {
	s = sharedSet{Set: set, driver: ours{x.driver.with("NEURALMIND_SHARED_REPOSITORY=" + set.Name)}}
	if s.built, err = (suite.Workspace{Folder: x.Work, Repos: x.Repos}).Root(set); err != nil {
		return s, nil, err
	}
	if s.clone, err = x.freshClone("reader", set); err != nil {
		return s, nil, err
	}
	first, stored, err := x.publish(s.driver, s.built)
	if err != nil {
		return s, nil, err
	}
	if scores, err = s.scores(); err != nil {
		return s, nil, err
	}
	further, err := x.publishEarlierCommits(s)
	if err != nil {
		return s, nil, err
	}
	s.first = first
	t.add(set.Name, fmt.Sprintf("%.3f", scores[0]), fmt.Sprintf("%.3f", scores[1]), fmt.Sprint(first.Files),
		kilobytes(stored), fmt.Sprint(first.NewVectors), further[0], further[1])
	return s, scores, nil
}

func (x sharedIndex) freshClone(purpose string, set suite.Set) (string, error) {
	return suite.Workspace{Folder: filepath.Join(x.folder, purpose), Repos: x.Work}.Root(set)
}

// scores is the mean NDCG@10 of the local index, then of the shared one.
func (s sharedSet) scores() ([]float64, error) {
	rows := make([][]float64, len(s.Questions))
	for i, question := range s.Questions {
		for _, root := range []string{s.built, s.clone} {
			hits, err := s.driver.search(root, question.Text, suite.Depth)
			if err != nil {
				return nil, err
			}
			rows[i] = append(rows[i], question.HitNDCG(hits))
		}
	}
	if _, err := os.Stat(filepath.Join(s.clone, ".neuralmind", "manifest.json")); err == nil {
		return nil, fmt.Errorf("%s was built, so the shared index was not measured", s.clone)
	}
	return means(rows), nil
}

// publish returns the snapshot, and the bytes by which the tables grew.
func (x sharedIndex) publish(driver ours, root string) (snapshot record.Snapshot, grown int64, err error) {
	before, err := x.storedBytes()
	if err == nil {
		err = driver.decode(&snapshot, "snapshot", "publish", "--json", root)
	}
	if err != nil {
		return snapshot, 0, err
	}
	after, err := x.storedBytes()
	return snapshot, after - before, err
}

func (x sharedIndex) storedBytes() (int64, error) {
	size, err := x.server.SQL(sharedDatabase, "SELECT coalesce(sum(pg_total_relation_size(relid)), 0) FROM pg_stat_user_tables")
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(size, 10, 64)
}

// publishEarlierCommits returns the cells for the mean size and vectors of a commit.
func (x sharedIndex) publishEarlierCommits(s sharedSet) (cells [2]string, err error) {
	root, err := x.freshClone("publisher", s.Set)
	if err != nil {
		return cells, err
	}
	log, err := suite.Git(root, "log", "--first-parent", "--format=%H", "--skip=1", fmt.Sprint("--max-count=", furtherCommits), "--", ".")
	if err != nil || strings.TrimSpace(log) == "" {
		return [2]string{"no history", ""}, err
	}
	if _, err := s.driver.output("snapshot", "pull", root); err != nil {
		return cells, err
	}
	var rows [][]float64
	for commit := range strings.FieldsSeq(log) {
		if _, err := suite.Git(root, "checkout", "--quiet", "--detach", commit); err != nil {
			return cells, err
		}
		snapshot, grown, err := x.publish(s.driver, root)
		if err != nil {
			return cells, err
		}
		rows = append(rows, []float64{float64(grown), float64(snapshot.NewVectors)})
	}
	mean := means(rows)
	return [2]string{kilobytes(int64(mean[0])), fmt.Sprintf("%.0f", mean[1])}, nil
}
