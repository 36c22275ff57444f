package record

import (
	"bytes"
	"encoding/json"
)

// The types of the records that keep exact answers right.
const (
	TypeExpectation = "expectation"
	TypeWanted      = "wanted"
	TypeExposure    = "exposure"
)

// The banks that an expectation can be in.
const (
	BankGolden     = "golden"
	BankTraps      = "traps"
	BankCandidates = "candidates"
)

// What can come of an expectation.
const (
	ExpectationPassed   = "passed"
	ExpectationFailed   = "failed"
	ExpectationPromoted = "promoted"
	ExpectationHeld     = "held"
)

// Expectation is a question and what should come of it: in the golden bank an
// answer, among the traps a refusal. A candidate waits to enter one of them.
type Expectation struct {
	Bank     string `json:"bank" yaml:"-"`
	Question string `json:"question" yaml:"question"`
	// Source is the data source to ask, if the question alone does not tell.
	Source string `json:"source,omitempty" yaml:"source,omitempty"`
	Probe  string `json:"probe,omitempty" yaml:"probe,omitempty"`
	// Value is a cell of an answer that has one row. Rows are a whole answer, in order.
	Value string     `json:"value,omitempty" yaml:"value,omitempty"`
	Rows  [][]string `json:"rows,omitempty" yaml:"rows,omitempty,flow"`
	// Receipt is nil if nobody has verified the value.
	Receipt *Receipt `json:"receipt,omitempty" yaml:"verified,omitempty"`
	// Verdict is "bad" for a wrong answer or a needless refusal, and "invalid" for a question that should get no answer.
	Verdict    string `json:"verdict,omitempty" yaml:"verdict,omitempty"`
	Correction string `json:"correction,omitempty" yaml:"correction,omitempty"`
	ReportedBy string `json:"reported_by,omitempty" yaml:"reported_by,omitempty"`
	// Outcome is "passed" or "failed", or for a candidate "promoted" or "held".
	Outcome string `json:"outcome,omitempty" yaml:"-"`
	Reason  string `json:"reason,omitempty" yaml:"-"`
}

// Receipt says who verified a value, when, against what and how.
type Receipt struct {
	By     string `json:"by" yaml:"by"`
	Date   string `json:"date,omitempty" yaml:"date,omitempty"`
	Source string `json:"source,omitempty" yaml:"source,omitempty"`
	Method string `json:"method,omitempty" yaml:"method,omitempty"`
}

// Wanted is a cluster of refused questions: a probe that is missing.
type Wanted struct {
	// Count is how often they were asked.
	Count int `json:"count"`
	// Terms are in all of them, and Words are those that nothing consumed, with how often.
	Terms     []string       `json:"terms"`
	Words     map[string]int `json:"words"`
	Questions []string       `json:"questions"`
}

// Exposure counts the secrets and personal data in one stored place, by kind.
type Exposure struct {
	Place string         `json:"place"`
	Kinds map[string]int `json:"kinds"`
	// Action is "none", "masked" or "purged".
	Action string `json:"action"`
	// Remedy is set when something was found and is still there.
	Remedy string `json:"remedy,omitempty"`
}

// ExactAnswer decodes an answer with its numbers as [json.Number], so that no digit is lost.
func ExactAnswer(line []byte) (*Answer, error) {
	answer, decoder := new(Answer), json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	return answer, decoder.Decode(answer)
}

func (Expectation) Type() string { return TypeExpectation }
func (Wanted) Type() string      { return TypeWanted }
func (Exposure) Type() string    { return TypeExposure }
