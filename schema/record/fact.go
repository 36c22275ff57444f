package record

// TypeFact is the type of the record of a statement about two things.
const TypeFact = "fact"

// Fact is a subject, a predicate and an object, on two axes of time.
type Fact struct {
	// ID is also that of the fact's note.
	ID        string `json:"id,omitempty"`
	Subject   string `json:"subject"`
	Predicate string `json:"predicate"`
	Object    string `json:"object"`
	// Proof says how the fact is known.
	Proof string `json:"proof,omitempty"`
	// OccurredAt is when it was so in the world: a year, a month, a day, or a time in RFC 3339.
	OccurredAt string `json:"occurred_at,omitempty"`
	// ValidFrom and ValidTo, in RFC 3339, are when it was believed. A fact that still holds has no ValidTo.
	ValidFrom string `json:"valid_from,omitempty"`
	ValidTo   string `json:"valid_to,omitempty"`
	// Hop counts the steps from the entity whose neighbours were asked for.
	Hop int `json:"hop,omitempty"`
	// Score is how well the fact answers a question.
	Score float64 `json:"score,omitempty"`
	// Outcome is what adding or invalidating did.
	Outcome Outcome `json:"outcome,omitempty"`
}

func (Fact) Type() string { return TypeFact }
