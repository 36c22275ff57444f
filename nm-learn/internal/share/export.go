package share

import (
	"cmp"
	"fmt"
	"os"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/record"
)

var kinds = []synapse.Kind{synapse.Edge, synapse.Transition}

func entries(b *bundle.Bundle, kind synapse.Kind) bundle.Entries {
	if kind == synapse.Edge {
		return b.Synapses
	}
	return b.Transitions
}

// collect adds a namespace to a bundle, and counts the links that must stay on this machine.
func (r request) collect(store synapse.Store, namespace string, into *bundle.Bundle) (private int, err error) {
	for _, kind := range kinds {
		links, err := store.List(kind, namespace)
		if err != nil {
			return 0, err
		}
		for _, l := range links {
			if pair, ok := r.local(l); ok && !r.ignored(l) {
				entries(into, kind).Raise(pair, bundle.Strength{Weight: spell.Round(l.Weight, 3), Count: l.Count})
			} else {
				private++
			}
		}
	}
	return private, nil
}

type export struct {
	Namespace string `long:"namespace" value-name:"NAME" description:"The namespace (default: the active one)"`
	Output    string `short:"o" long:"output" value-name:"FILE" description:"Write the bundle there, and not into the record"`
}

func (c export) act(r request) ([]record.Record, error) {
	b := bundle.New(cmp.Or(c.Namespace, synapse.Active(r.project, r.header)))
	if err := cmp.Or(checkNamespace(b.Namespace), r.expectMemory()); err != nil {
		return nil, err
	}
	result := record.Bundle{Namespace: b.Namespace, Location: c.Output}
	err := r.consult(func(store synapse.Store) (err error) {
		result.LeftOut.Private, err = r.collect(store, b.Namespace, b)
		return err
	})
	if err != nil {
		return nil, err
	}
	result.Counts, result.Hash = b.Counts(), b.Hash()
	if c.Output == "" {
		result.Text = string(b.Encode())
	} else if err := os.WriteFile(c.Output, b.Encode(), 0o644); err != nil {
		return nil, fmt.Errorf("%w; name a file that can be written", err)
	}
	return []record.Record{result}, nil
}
