package synapse

import "encoding/json"

// Strongest returns the heaviest pairs in a view that were used more than once, each with the sums of
// its weights and counts. To stay quick in a full store, it chooses them as if all faded at the usual rate.
func (s Store) Strongest(kind Kind, view View, most int) ([]Link, error) {
	shares, err := json.Marshal(view)
	if err != nil {
		return nil, err
	}
	const microsPerDay = 86400e6
	links, err := s.read(`(kind, source, target, namespace) IN (
		SELECT kind, source, target, namespace FROM synapses
		WHERE kind = ? AND count > 1 AND namespace IN (SELECT key FROM json_each(?))
		ORDER BY weight * pow(0.5, (? - weighed_at) / ?) DESC LIMIT ?)`,
		string(kind), string(shares), s.Now.UnixMicro(), HalfLife(Personal)*microsPerDay, most)
	return view.merge(links), err
}
