package decision

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/nm-learn/internal/legacy"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

var errShipped = errors.New("git tracks it, so it may be somebody else's memory")

// inheritLegacy imports the Python NeuralMind's decisions, once for each checkout.
func inheritLegacy(ctx context.Context, p project.Project) ([]record.Decision, error) {
	path := filepath.Join(p.Root, project.LegacyDecisions)
	if info, err := os.Lstat(path); err != nil || info.Size() == 0 {
		return nil, nil
	}
	key, done := "decisions adopted "+memory.Stored(p, "."), ""
	if p.Git != nil && p.Git.IsLinkedWorktree() {
		key += " in " + filepath.Base(p.Git.Dir)
	}
	_, err := read(ctx, p, func(s Store) (_ []record.Decision, err error) {
		done, err = memory.Meta(s.tx, key)
		return nil, err
	})
	if done != "" || err != nil {
		return nil, err
	}
	shipped, err := legacy.Shipped(ctx, p, project.LegacyDecisions)
	if err = cmp.Or(safefile.CheckDir(p.StateDir()), err); err != nil || shipped {
		return nil, cmp.Or(err, errShipped)
	}
	old, err := readLegacy(ctx, p, path)
	if err != nil {
		return nil, err
	}
	return write(ctx, p, func(s Store) ([]record.Decision, error) {
		added, err := s.addAll(old)
		return added, cmp.Or(err, memory.SetMeta(s.tx, key, "yes"))
	})
}

func readLegacy(ctx context.Context, p project.Project, path string) ([]record.Decision, error) {
	return legacy.ReadWith(ctx, path, func(tx *sql.Tx) ([]record.Decision, error) {
		all, err := memory.Select(tx, func(d *record.Decision) []any {
			return []any{&d.ID, &d.Title, &d.Text, &d.Commit, encoded{&d.Files}, &d.Category, &d.Confidence, &d.Status, &d.Author,
				&d.Created, &d.Updated, encoded{&d.Evidence}, encoded{&d.Rejected}, encoded{&d.DependsOn}, encoded{&d.Tags}}
		}, `SELECT id, title, rationale, commit_sha, files_affected, decision_type, confidence, status, coalesce(author, ''),
			created_at, updated_at, evidence, rejected_alternatives, dependency_constraints, tags FROM decisions ORDER BY created_at DESC`)
		for i, d := range all {
			all[i].Confidence = record.StatedConfidence(d.Confidence)
			for _, file := range d.Files {
				all[i].Anchors = append(all[i].Anchors, legacyAnchor(tx, p, d, file))
			}
		}
		return all, err
	})
}

// legacyAnchor names the version of a file that a decision saw. Older databases did not keep that.
func legacyAnchor(tx *sql.Tx, p project.Project, d record.Decision, file string) record.Anchor {
	a := record.Anchor{Path: filepath.ToSlash(filepath.Clean(file))}
	if path, err := p.Rel(file); err == nil && filepath.IsAbs(file) && !strings.HasPrefix(path, "../") {
		a.Path = path
	}
	if tx.QueryRow("SELECT blob FROM decision_fingerprints WHERE decision_id = ? AND path IN (?, ?)", d.ID, file, a.Path).Scan(&a.Blob) == nil {
		a.Commit = d.Commit
	}
	return a
}
