package share

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// maxPublished is how many synapses the team's file holds, and how many transitions.
const maxPublished = 5000

func (r request) teamPath() string { return filepath.Join(r.project.Root, project.TeamFile) }

func (r request) readTeamFile() (*bundle.Bundle, error) {
	file, err := safefile.Open(r.teamPath())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return bundle.Read(file)
}

// teamRemedy says how to mend the team's file.
func teamRemedy(err error) string {
	if conflict, ok := errors.AsType[*bundle.Conflict](err); ok {
		if _, ok := conflict.Resolve(); ok {
			return `run "neuralmind memory publish", which merges both sides`
		}
		return `keep one side with "git checkout --theirs", and publish again`
	}
	return "correct the file, or restore it from git"
}

// inheritedKey is where the memory notes that it has taken in a version of the team's file.
func (r request) inheritedKey(hash string) string { return "inherited " + r.prefix + hash }

// tidy respells a bundle for this project, and drops what it must not hold.
func (r request) tidy(b *bundle.Bundle, limit int) (left record.LeftOut) {
	retracted := r.retracts(b)
	for _, kind := range kinds {
		list, admitted := entries(b, kind), bundle.Entries{}
		for pair, strength := range list {
			switch pair, ok := r.admit(kind, pair); {
			case !ok:
				left.Private++
			case retracted(pair):
				left.Retracted++
			default:
				admitted.Raise(pair, strength)
			}
		}
		left.OverLimit += admitted.Cap(limit)
		clear(list)
		maps.Copy(list, admitted)
	}
	return left
}

// editTeamFile lets edit change the team's file, which it starts if need be. The
// memory's lock keeps two editors apart, and the file is written before the memory is.
func (r request) editTeamFile(edit func(synapse.Store, *bundle.Bundle) error) (result record.Bundle, err error) {
	result = record.Bundle{Namespace: synapse.Shared, Location: r.teamPath()}
	err = r.update(func(store synapse.Store) error {
		b, known, err := r.startingPoint(store, &result)
		if err != nil {
			return err
		}
		if err := edit(store, b); err != nil {
			return err
		}
		b.Namespace, result.Counts, result.Hash = synapse.Shared, b.Counts(), b.Hash()
		if result.Unchanged, err = r.writeTeamFile(b.Encode()); err != nil || !known {
			return err
		}
		// Inheriting one's own lessons would count them twice.
		return memory.SetMeta(store.Tx, r.inheritedKey(result.Hash), "own")
	})
	return result, err
}

// startingPoint returns the team's file as it is, and whether the memory has taken in all that it holds.
func (r request) startingPoint(store synapse.Store, result *record.Bundle) (b *bundle.Bundle, known bool, err error) {
	b, err = r.readTeamFile()
	if errors.Is(err, fs.ErrNotExist) {
		return bundle.New(synapse.Shared), true, nil
	}
	if conflict, ok := errors.AsType[*bundle.Conflict](err); ok {
		b, result.Resolved = conflict.Resolve()
	}
	if err != nil && !result.Resolved {
		return nil, false, fmt.Errorf("%s was left as it is: %w; %s", project.TeamFile, err, teamRemedy(err))
	}
	noted, err := memory.Meta(store.Tx, r.inheritedKey(b.Hash()))
	return b, noted != "", err
}

func (r request) writeTeamFile(data []byte) (unchanged bool, err error) {
	// Git may have given the file the system's line endings.
	if old, _ := safefile.Read(r.teamPath()); strings.ReplaceAll(settings.Text(old), "\r\n", "\n") == string(data) {
		return true, nil
	}
	if err := safefile.Write(r.teamPath(), data); err != nil {
		return false, fmt.Errorf("writing %s: %w", project.TeamFile, err)
	}
	return false, os.Chmod(r.teamPath(), 0o644)
}
