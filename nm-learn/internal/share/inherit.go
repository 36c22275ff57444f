package share

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/legacy"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// faint is the weight below which a synapse that was seen only once waits for review.
const faint = 0.15

type inherit struct {
	NoTeam bool `long:"no-team" description:"Leave the team's file alone"`
}

func (c inherit) act(r request) ([]record.Record, error) {
	records, err := r.inheritLegacy()
	if err != nil || c.NoTeam {
		return records, err
	}
	team, err := r.inheritTeam()
	return append(records, team...), err
}

func problem(code, path string, err error, remedy string) []record.Record {
	return []record.Record{record.Diagnostic{Code: code, Path: path, Reason: "not imported: " + err.Error(), Remedy: remedy}}
}

// noted reports whether what key stands for was merged before.
func (r request) noted(key string) (done bool, err error) {
	err = r.consult(func(store synapse.Store) error {
		note, err := memory.Meta(store.Tx, key)
		done = note != ""
		return err
	})
	return done, err
}

// once merges, and notes that under key, unless another process was first.
func (r request) once(key string, result record.Merged, merge merger) (records []record.Record, err error) {
	err = r.update(func(store synapse.Store) error {
		if note, err := memory.Meta(store.Tx, key); err != nil || note != "" {
			return err
		}
		err := merge(store, &result)
		records = []record.Record{result}
		return cmp.Or(err, memory.SetMeta(store.Tx, key, bundle.Timestamp(store.Now)))
	})
	return records, err
}

func (r request) inheritLegacy() ([]record.Record, error) {
	const unusable = "it is left as it is; move it away if it is not wanted"
	path := filepath.Join(r.project.Root, project.LegacyMemory)
	if info, err := os.Lstat(path); err != nil || info.Size() == 0 {
		return nil, nil
	}
	key := "adopted " + r.prefix
	if r.project.Git != nil && r.project.Git.IsLinkedWorktree() { // each checkout had a database of its own
		key += " in " + filepath.Base(r.project.Git.Dir)
	}
	if done, err := r.noted(key); done || err != nil {
		return nil, err
	}
	shipped, err := legacy.Shipped(r.ctx, r.project, project.LegacyMemory)
	if err = cmp.Or(safefile.CheckDir(r.project.StateDir()), err); err != nil {
		return problem(record.CodeInherit, project.LegacyMemory, err, unusable), nil
	}
	if shipped {
		return problem("shipped_memory", project.LegacyMemory, errors.New("git tracks it, so it may be somebody else's memory"),
			`if it is yours, run "neuralmind memory import `+project.LegacyMemory+`"`), nil
	}
	old, err := legacy.Read(r.ctx, path)
	if err != nil {
		return problem(record.CodeInherit, project.LegacyMemory, err, unusable), nil
	}
	return r.once(key, record.Merged{From: project.LegacyMemory}, func(store synapse.Store, result *record.Merged) error {
		return r.adopt(store, old, result)
	})
}

func (r request) inheritTeam() ([]record.Record, error) {
	b, err := r.readTeamFile()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return problem(record.CodeInherit, project.TeamFile, err, teamRemedy(err)), nil
	}
	key, result := r.inheritedKey(b.Hash()), record.Merged{From: project.TeamFile, Namespace: synapse.Shared}
	return r.once(key, result, func(store synapse.Store, result *record.Merged) (err error) {
		left := r.tidy(b, maxPublished)
		result.LeftOut = left.Private + left.OverLimit
		if result.Pending, err = r.holdBack(store, b.Synapses); err != nil {
			return err
		}
		return r.merge(store, b, result)
	})
}

// holdBack takes out the synapses that were rejected here, and queues those that may be coincidence.
func (r request) holdBack(store synapse.Store, synapses bundle.Entries) (queued int, err error) {
	verdicts, err := verdicts(store)
	if err != nil {
		return 0, err
	}
	for pair, strength := range synapses {
		l := r.stored(synapse.Edge, synapse.Shared, pair)
		switch verdict := verdicts[verdictKey(l)]; {
		case verdict == rejected:
			delete(synapses, pair)
		case verdict == "" && strength.Count == 1 && strength.Weight < faint:
			delete(synapses, pair)
			l.Weight, l.Count, queued = strength.Weight, strength.Count, queued+1
			if err := enqueue(store, waiting{l, "seen once, and faint", "approve it if a change to one concerns the other"}); err != nil {
				return 0, err
			}
		}
	}
	return queued, nil
}
