package bundle

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"

	"neuralmind/schema/cli"
	"neuralmind/schema/settings"
)

// Limits on what a bundle may hold. Larger weights and counts are lowered, and the rest is refused.
const (
	maxBytes            = 32 << 20
	maxNameBytes        = 1024
	maxSynapseWeight    = 1
	maxTransitionWeight = 100
	maxCount            = 1_000_000
)

// file is the top level. Entries are decoded one by one, so that an error can name its entry.
type file struct {
	Format      string            `json:"format"`
	Version     float64           `json:"version"`
	Namespace   string            `json:"namespace"`
	Synapses    []json.RawMessage `json:"synapses"`
	Transitions []json.RawMessage `json:"transitions"`
	Retracted   []retraction      `json:"retracted"`
	Provenance  json.RawMessage   `json:"provenance"`
}

// Read returns the whole bundle, or why none of it can be used.
// For a file that git left in conflict, the error is a [*Conflict].
func Read(r io.Reader) (*Bundle, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("it is over the limit of %d MB", maxBytes>>20)
	}
	text := settings.Text(data)
	if conflict := findConflict(text); conflict != nil {
		return nil, conflict
	}
	return parse(text)
}

func parse(text string) (*Bundle, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("it is empty")
	}
	var f file
	if err := json.Unmarshal([]byte(text), &f); err != nil && f.Version <= version {
		return nil, explain(err, text)
	}
	b := New(strings.TrimSpace(f.Namespace))
	switch {
	case f.Format != format:
		return nil, fmt.Errorf("its format is %.60q, not %q", f.Format, format)
	case f.Version > version:
		return nil, fmt.Errorf("it is version %v, which needs a newer NeuralMind", f.Version)
	case f.Version != version:
		return nil, fmt.Errorf("its version is not %d", version)
	case b.Namespace == "":
		return nil, errors.New("it names no namespace")
	}
	if json.Unmarshal(f.Provenance, &b.Provenance) != nil {
		b.Provenance = nil // it only informs people
	}
	return b, b.fill(f)
}

func (b *Bundle) fill(f file) error {
	for i, raw := range f.Synapses {
		pair, strength, err := parseEntry(raw, maxSynapseWeight)
		if err != nil {
			return fmt.Errorf("synapses[%d]: %w", i, err)
		}
		b.Synapses.Raise(pair.Sorted(), strength)
	}
	for i, raw := range f.Transitions {
		pair, strength, err := parseEntry(raw, maxTransitionWeight)
		if err != nil {
			return fmt.Errorf("transitions[%d]: %w", i, err)
		}
		b.Transitions.Raise(pair, strength)
	}
	for i, r := range f.Retracted {
		pair := Pair{r.Source, r.Target}
		if err := pair.Check(); err != nil {
			return fmt.Errorf("retracted[%d]: %w", i, err)
		}
		b.Retracted[pair.Sorted()] = cli.Printable(r.At)
	}
	return nil
}

func parseEntry(raw []byte, maxWeight float64) (Pair, Strength, error) {
	var e entry
	if err := json.Unmarshal(raw, &e); err != nil {
		return Pair{}, Strength{}, explain(err, string(raw))
	}
	pair, count := Pair{e.Source, e.Target}, cmp.Or(e.Activations, e.Count)
	if e.Weight < 0 || count < 0 {
		return Pair{}, Strength{}, errors.New("a weight or a count is negative")
	}
	return pair, Strength{min(math.Abs(e.Weight), maxWeight), int(min(max(count, 1), maxCount))}, pair.Check()
}

// Check refuses names that no node has.
func (p Pair) Check() error {
	for _, name := range []string{p.Source, p.Target} {
		switch {
		case strings.TrimSpace(name) == "":
			return errors.New("a source or a target is missing")
		case len(name) > maxNameBytes:
			return fmt.Errorf("%.40q... is over the limit of %d bytes", name, maxNameBytes)
		case name != cli.Printable(name) || strings.ContainsFunc(name, unicode.IsControl):
			return fmt.Errorf("%.80q holds a control character", name)
		}
	}
	return nil
}

func explain(err error, text string) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON (%w)", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %.40s", cmp.Or(mismatch.Field, "it"), mismatch.Value)
	}
	return err
}
