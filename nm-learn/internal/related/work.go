package related

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// fromWork offers the files that agents, people and teammates worked on along with the changed ones.
func fromWork(ctx context.Context, p project.Project, header record.Stream, changes []record.Change) (hits []record.Hit, err error) {
	if _, absent := os.Lstat(memory.Path(p)); absent != nil || len(changes) == 0 {
		return nil, nil
	}
	view := synapse.Merged(synapse.Active(p, header))
	err = memory.Use(ctx, p, memory.Reading, func(tx *sql.Tx) error {
		for _, change := range changes {
			neighbours, err := synapse.In(tx).Neighbours(synapse.Edge, view, memory.Stored(p, cmp.Or(change.OldPath, change.Path)))
			if err != nil {
				return err
			}
			for _, other := range neighbours[:min(len(neighbours), maxOffered)] {
				hits = append(hits, record.FileHit(memory.Local(p, other.Path), record.Signals{"learned": min(1, other.Weight)},
					fmt.Sprintf("worked on with %s %s", path.Base(change.Path), spell.Count(other.Count, "time"))))
			}
		}
		return nil
	})
	return hits, err
}
