package share

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/governance"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

type publish struct{}

func (publish) act(r request) ([]record.Record, error) {
	rules, err := governance.Load()
	if err != nil {
		return nil, fmt.Errorf("not published: %w", err)
	}
	policy := rules.Policy()
	if policy != nil && policy.Scope == record.ScopePersonal {
		return nil, errors.New(`not published: the governance scope is personal, so memory stays on this machine; ` +
			`an admin can run "neuralmind team governance set-scope both"`)
	}
	if err := r.expectMemory(); err != nil {
		return nil, err
	}
	var left record.LeftOut
	result, err := r.editTeamFile(func(store synapse.Store, b *bundle.Bundle) (err error) {
		left, err = r.contribute(store, b, policy)
		return err
	})
	result.Governance, result.LeftOut = policy, left
	return []record.Record{result}, err
}

// published lists the namespaces that a policy lets out.
func (r request) published(policy *record.Policy) []string {
	if policy != nil && policy.Scope == record.ScopeShared {
		return []string{synapse.Shared}
	}
	namespaces := []string{synapse.Personal, synapse.Shared}
	if active := synapse.Active(r.project, r.header); active != synapse.Ephemeral && !slices.Contains(namespaces, active) {
		return append(namespaces, active)
	}
	return namespaces
}

// contribute only ever raises an entry, so a teammate's lessons stay and decay changes no line.
func (r request) contribute(store synapse.Store, b *bundle.Bundle, policy *record.Policy) (left record.LeftOut, err error) {
	before, namespaces, private := b.Hash(), r.published(policy), 0
	for _, namespace := range namespaces {
		kept, err := r.collect(store, namespace, b)
		if err != nil {
			return left, err
		}
		private += kept
	}
	left = r.tidy(b, maxPublished)
	left.Private += private
	if policy != nil {
		left.BelowThreshold = b.Synapses.Drop(func(_ bundle.Pair, s bundle.Strength) bool { return s.Weight < policy.WeightThreshold })
	}
	if b.Hash() != before || b.Provenance == nil || !reflect.DeepEqual(b.Provenance.Governance, policy) {
		b.Provenance = provenance(store, namespaces, policy)
	}
	return left, nil
}

func provenance(store synapse.Store, namespaces []string, policy *record.Policy) *bundle.Provenance {
	return &bundle.Provenance{Tool: "neuralmind", Version: cli.Version, CreatedAt: bundle.Timestamp(store.Now), Namespaces: namespaces, Governance: policy}
}

// ends is the arguments that name an association.
type ends struct {
	Args struct{ Source, Target string } `positional-args:"yes" required:"yes"`
}

func (e ends) pair(r request) (bundle.Pair, error) {
	pair, ok := r.admit(synapse.Edge, bundle.Pair{Source: e.Args.Source, Target: e.Args.Target})
	if !ok {
		return pair, errors.New("name two different nodes or files of the project")
	}
	return pair, nil
}

type retract struct {
	governance.Admin
	Ends ends
}

func (c retract) act(r request) ([]record.Record, error) {
	rules, err := governance.Load()
	if err != nil {
		return nil, err
	}
	pair, err := c.Ends.pair(r)
	if err = cmp.Or(rules.Authorise(c.Admin), err, r.expectMemory()); err != nil {
		return nil, err
	}
	var gone record.Forgotten
	_, err = r.editTeamFile(func(store synapse.Store, b *bundle.Bundle) (err error) {
		if _, already := b.Retracted[pair]; !already {
			b.Retracted[pair] = bundle.Timestamp(store.Now)
		}
		b.Provenance = cmp.Or(b.Provenance, provenance(store, []string{}, nil))
		gone, err = r.withdraw(store, b)
		gone.Published = r.tidy(b, maxPublished).Retracted
		return err
	})
	return []record.Record{gone}, err
}

// withdraw removes what a bundle retracts from the shared namespace and from the review queue.
func (r request) withdraw(store synapse.Store, b *bundle.Bundle) (gone record.Forgotten, err error) {
	gone.Namespace = synapse.Shared
	if len(b.Retracted) == 0 {
		return gone, nil
	}
	retracted := r.retracts(b)
	for kind, count := range map[synapse.Kind]*int{synapse.Edge: &gone.Edges, synapse.Transition: &gone.Transitions} {
		links, err := store.List(kind, synapse.Shared)
		if err != nil {
			return gone, err
		}
		for _, l := range links {
			if pair, ok := r.local(l); ok && retracted(pair) {
				if _, err := store.Delete(l); err != nil {
					return gone, err
				}
				*count++
			}
		}
	}
	_, err = r.dequeue(store, retracted)
	return gone, err
}
