package synapse

import (
	"cmp"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/memory"
)

// Store is the links as they are at one moment, within one transaction.
type Store struct {
	Tx  *sql.Tx
	Now time.Time
}

// In returns the store as it is now.
func In(tx *sql.Tx) Store { return Store{tx, time.Now()} }

// List returns the links of a namespace, or of all if it is empty, heaviest first.
func (s Store) List(kind Kind, namespace string) ([]Link, error) {
	links, err := s.read("kind = ?1 AND ?2 IN ('', namespace)", string(kind), namespace)
	slices.SortFunc(links, heaviestFirst)
	return links, err
}

func (v View) merge(links []Link) (merged []Link) {
	places := map[[2]string]int{}
	for _, l := range links {
		share, seen := v[l.Namespace]
		if !seen {
			continue
		}
		l.Weight *= share
		if i, met := places[[2]string{l.Source, l.Target}]; met {
			merged[i].Weight += l.Weight
			merged[i].Count += l.Count
			continue
		}
		places[[2]string{l.Source, l.Target}] = len(merged)
		merged = append(merged, l)
	}
	slices.SortFunc(merged, heaviestFirst)
	return merged
}

func heaviestFirst(a, b Link) int {
	return cmp.Or(cmp.Compare(b.Weight, a.Weight), strings.Compare(a.Source, b.Source),
		strings.Compare(a.Target, b.Target), strings.Compare(a.Namespace, b.Namespace))
}

func (s Store) read(condition string, args ...any) ([]Link, error) {
	type row struct {
		Link
		created, used, weighed int64
	}
	rows, err := memory.Select(s.Tx, func(r *row) []any {
		return []any{&r.Kind, &r.Namespace, &r.Source, &r.Target, &r.SourcePath, &r.TargetPath,
			&r.Weight, &r.Count, &r.HalfLife, &r.created, &r.used, &r.weighed}
	}, `SELECT kind, namespace, source, target, coalesce(a.path, ''), coalesce(b.path, ''),
			weight, count, half_life, created_at, used_at, weighed_at
		FROM synapses LEFT JOIN file_ids a ON a.id = source_file LEFT JOIN file_ids b ON b.id = target_file
		WHERE `+condition, args...)
	links := make([]Link, len(rows))
	for i, r := range rows {
		r.Created, r.Used, r.Weighed = time.UnixMicro(r.created), time.UnixMicro(r.used), time.UnixMicro(r.weighed)
		links[i] = r.at(s.Now)
	}
	return links, err
}

const isLink = "(kind, source, target, namespace) = (?, ?, ?, ?)"

func (l Link) key() []any { return []any{string(l.Kind), l.Source, l.Target, l.Namespace} }

// change stores what apply makes of a link. One that is not there yet starts with no weight.
func (s Store) change(l Link, apply func(Link) Link) error {
	if l = l.ordered(); l.Source == l.Target {
		return nil
	}
	stored, err := s.read(isLink, l.key()...)
	if err != nil {
		return err
	}
	fresh := Link{Kind: l.Kind, Namespace: l.Namespace, Source: l.Source, Target: l.Target, Created: s.Now, Weighed: s.Now}
	n := apply(append(stored, fresh)[0])
	_, err = s.Tx.Exec(`INSERT OR REPLACE INTO synapses (kind, source, target, namespace, source_file, target_file,
		weight, count, half_life, created_at, used_at, weighed_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		append(n.key(), FileOf(n.Source), FileOf(n.Target), n.Weight, n.Count, n.HalfLife,
			n.Created.UnixMicro(), n.Used.UnixMicro(), n.Weighed.UnixMicro())...)
	return errors.Join(err, s.Name(l.SourcePath, l.TargetPath))
}

// Reinforce notes that two files were worked on together, or one after the other.
func (s Store) Reinforce(kind Kind, namespace, fromPath, toPath string, gain float64) error {
	l := Link{Kind: kind, Namespace: namespace, Source: fromPath, Target: toPath, SourcePath: fromPath, TargetPath: toPath}
	if kind == Edge {
		l.Source, l.Target = FileID(fromPath), FileID(toPath)
	}
	return s.Strengthen(l, gain)
}

// Strengthen notes one more use of the link with l's kind, namespace and ends.
func (s Store) Strengthen(l Link, gain float64) error {
	return s.change(l, func(l Link) Link { return l.used(s.Now, gain) })
}

// Weaken halves the edges that a file has in a namespace, and returns how many those are.
func (s Store) Weaken(namespace, end string) (int, error) {
	return memory.Change(s.Tx, `UPDATE synapses SET weight = weight / 2
		WHERE +kind = 'edge' AND namespace = ? AND (source_file = ?2 OR target_file = ?2)`, namespace, FileOf(end))
}

// Move gives all that one namespace holds to another, and returns how much that was.
func (s Store) Move(from, to string) (Counts, error) {
	held, err := s.Count(from)
	if err != nil {
		return held, err
	}
	links, err := s.read("namespace = ?", from)
	for _, l := range links {
		l.Namespace = to
		err = cmp.Or(err, s.Merge(l))
	}
	if err == nil {
		_, err = s.Tx.Exec("DELETE FROM synapses WHERE namespace = ?1; UPDATE lessons SET namespace = ?2 WHERE namespace = ?1", from, to)
	}
	return held, err
}

// Merge adds links from elsewhere. Of two weights or counts the larger stays, so
// merging twice changes nothing. A time that a link lacks is taken to be now.
func (s Store) Merge(links ...Link) error {
	for _, l := range links {
		l.Created, l.Used = cmp.Or(l.Created, s.Now), cmp.Or(l.Used, s.Now)
		l.Weighed, l.Weight = cmp.Or(l.Weighed, l.Used), min(l.Weight, l.Kind.MaxWeight())
		l = l.at(s.Now)
		err := s.change(l, func(old Link) Link {
			if l.Used.After(old.Used) {
				old.Used, old.HalfLife = l.Used, cmp.Or(l.HalfLife, old.HalfLife)
			}
			if l.Created.Before(old.Created) {
				old.Created = l.Created
			}
			old.Weight, old.Count = max(old.Weight, l.Weight), max(old.Count, l.Count, 1)
			return old
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Name tells the store of files, so that links which came with only their ids get paths.
func (s Store) Name(paths ...string) error {
	for _, path := range paths {
		if path == "" {
			continue
		}
		if _, err := s.Tx.Exec("INSERT OR REPLACE INTO file_ids (id, path) VALUES (?, ?)", FileID(path), path); err != nil {
			return err
		}
	}
	return nil
}

// Delete removes the link with l's kind, namespace and ends, and reports whether there was one.
func (s Store) Delete(l Link) (bool, error) {
	removed, err := memory.Change(s.Tx, "DELETE FROM synapses WHERE "+isLink, l.ordered().key()...)
	return removed > 0, err
}

// Unlink removes a kind of link between two paths, both ways and from every namespace, and returns how many went.
func (s Store) Unlink(kind Kind, a, b string) (int, error) {
	return memory.Change(s.Tx, "DELETE FROM synapses WHERE +kind = ?1 AND (source_file, target_file) IN (VALUES (?2, ?3), (?3, ?2))",
		string(kind), FileID(a), FileID(b))
}

// Counts says how many there are of each thing that is learned.
type Counts struct{ Edges, Transitions, Lessons int }

// Count says what a namespace holds, or all of them if it is empty.
func (s Store) Count(namespace string) (c Counts, err error) {
	err = s.Tx.QueryRow(`SELECT count(*) FILTER (WHERE kind = 'edge'), count(*) FILTER (WHERE kind = 'transition'),
		(SELECT count(*) FROM lessons WHERE ?1 IN ('', namespace)) FROM synapses WHERE ?1 IN ('', namespace)`,
		namespace).Scan(&c.Edges, &c.Transitions, &c.Lessons)
	return c, err
}

// Namespaces lists those that hold anything, by name.
func (s Store) Namespaces() ([]string, error) {
	return memory.Strings(s.Tx, "SELECT namespace FROM synapses UNION SELECT namespace FROM lessons ORDER BY 1")
}

// Reset empties a namespace, and returns what it held.
func (s Store) Reset(namespace string) (Counts, error) {
	held, err := s.Count(namespace)
	if err == nil {
		_, err = s.Tx.Exec("DELETE FROM synapses WHERE namespace = ?1; DELETE FROM lessons WHERE namespace = ?1", namespace)
	}
	return held, err
}
