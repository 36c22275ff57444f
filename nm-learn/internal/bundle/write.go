package bundle

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// entry is a synapse or a transition as a file spells it.
type entry struct {
	Source      string  `json:"source"`
	Target      string  `json:"target"`
	Weight      float64 `json:"weight"`
	Kind        string  `json:"kind"`
	Activations float64 `json:"activation_count,omitempty"`
	Count       float64 `json:"count,omitempty"`
}

type retraction struct {
	Source string `json:"source"`
	Target string `json:"target"`
	At     string `json:"retracted_at"`
}

// Timestamp spells a time as bundles do.
func Timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05-07:00") }

// Encode returns the file. Entries take a line each and are sorted by name, not
// by weight, so that a diff shows only what was learned.
func (b *Bundle) Encode() []byte {
	members := []string{member("format", format), member("version", version), member("namespace", b.Namespace)}
	if b.Provenance != nil {
		members = append(members, member("content_hash", b.Hash()), member("provenance", b.Provenance))
	}
	members = append(append(members, member("counts", b.Counts())), b.lists()...)
	return []byte("{\n" + strings.Join(members, ",\n") + "\n}\n")
}

// Hash identifies the entries and retractions, however a file spells them.
func (b *Bundle) Hash() string {
	sum := sha256.Sum256([]byte(strings.Join(b.lists(), "")))
	return hex.EncodeToString(sum[:])
}

func (b *Bundle) lists() []string {
	lists := []string{
		list("synapses", b.Synapses, func(p Pair, s Strength) any {
			return entry{Source: p.Source, Target: p.Target, Weight: s.Weight, Kind: "co_activation", Activations: float64(s.Count)}
		}),
		list("transitions", b.Transitions, func(p Pair, s Strength) any {
			return entry{Source: p.Source, Target: p.Target, Weight: s.Weight, Kind: "transition", Count: float64(s.Count)}
		}),
	}
	if len(b.Retracted) == 0 {
		return lists
	}
	return append(lists, list("retracted", b.Retracted, func(p Pair, at string) any { return retraction{p.Source, p.Target, at} }))
}

func member(key string, value any) string { return fmt.Sprintf("  %q: %s", key, compact(value)) }

func list[V any](key string, entries map[Pair]V, spell func(Pair, V) any) string {
	if len(entries) == 0 {
		return member(key, []entry{})
	}
	var lines []string
	for _, pair := range Pairs(entries) {
		lines = append(lines, "    "+compact(spell(pair, entries[pair])))
	}
	return fmt.Sprintf("  %q: [\n%s\n  ]", key, strings.Join(lines, ",\n"))
}

func compact(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain structs of text and finite numbers always encode
	return strings.TrimSpace(text.String())
}
