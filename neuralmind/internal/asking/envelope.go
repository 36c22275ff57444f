package asking

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// The modes of an envelope.
const (
	modeDeterministic = "deterministic"
	modeModel         = "full-menu"
	modeRefused       = "refused"
	modeConfirm       = "confirm"
)

// Envelope is an answer or a refusal.
type Envelope struct {
	ID          string  `json:"ask_id"`
	Time        float64 `json:"ts"`
	Question    string  `json:"question"`
	Normalized  string  `json:"normalized"`
	Probe       *string `json:"probe"`
	MenuVersion string  `json:"menu_version"`
	Mode        string  `json:"mode" jsonschema:"enum=deterministic,enum=full-menu,enum=refused,enum=confirm"`
	// Confidence is always null: the router needs none, and a model's pick is checked, not weighed.
	Confidence *float64 `json:"confidence"`
	Latency    int64    `json:"latency_ms"`
	Cached     bool     `json:"cached"`
	// Results are objects whose keys are in the order of the columns.
	Results []json.RawMessage `json:"results"`
	Total   int               `json:"total"`
	Reading string            `json:"reading,omitempty"`
	Notes   []string          `json:"notes"`

	Error   string   `json:"error,omitempty"`
	Refusal string   `json:"refusal,omitempty"`
	Words   []string `json:"words,omitempty"`
	Nearest []string `json:"nearest,omitempty"`
	Token   string   `json:"confirm_token,omitempty"`
	// TTL is the seconds for which the token is good.
	TTL int `json:"ttl,omitempty"`

	answer *record.Answer
}

func (e *exchange) envelope(start time.Time) Envelope {
	v := Envelope{
		ID: strings.ToLower(rand.Text()[:16]), Time: command.UnixSeconds(start), Latency: time.Since(start).Milliseconds(),
		Question: e.question, Normalized: normalized(e.question), MenuVersion: versionOf(e.menu),
		Mode: modeDeterministic, Reading: e.call.Reading, Notes: []string{}, answer: e.result,
		Error: e.refusal.Reason, Refusal: e.refusal.Code, Words: e.refusal.Words, Nearest: e.refusal.Nearest,
	}
	if e.call.Probe != "" {
		v.Probe = &e.call.Probe
	}
	switch {
	case e.held.Token != "":
		v.Mode, v.Error, v.Token, v.TTL = modeConfirm, e.held.Reason, e.held.Token, e.held.TTL
	case e.result == nil:
		v.Mode = modeRefused
	case e.picked:
		v.Mode, v.Notes = modeModel, []string{"A language model chose the probe, so check the reading."}
	}
	if a := e.result; a != nil {
		v.Results, v.Total, v.Cached, v.Notes = objects(*a), max(a.Total, len(a.Rows)), a.Cached, append(v.Notes, a.Notes...)
	}
	return v
}

// normalized drops possessives and spare spaces.
func normalized(question string) string {
	words := strings.Fields(question)
	for i, word := range words {
		words[i] = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
	}
	return strings.Join(words, " ")
}

// versionOf changes with the data, the menus and the built-in probes, but not with the question.
func versionOf(menu command.Records) string {
	sum := sha256.New()
	fmt.Fprintln(sum, cli.Version)
	tables, _ := command.All[record.Table](menu) // the router has read them
	for _, table := range tables {
		fmt.Fprintln(sum, table.Source, table.Name, table.Version)
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}

func objects(a record.Answer) []json.RawMessage {
	var keys []string
	for _, column := range a.Columns {
		key := column
		for n := 2; slices.Contains(keys, key); n++ {
			key = column + "_" + strconv.Itoa(n)
		}
		keys = append(keys, key)
	}
	all := []json.RawMessage{}
	for _, row := range a.Rows {
		var members []string
		for i, cell := range row[:min(len(row), len(keys))] {
			members = append(members, encoded(keys[i])+":"+encoded(cell))
		}
		all = append(all, json.RawMessage("{"+strings.Join(members, ",")+"}"))
	}
	return all
}

func encoded(cell any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(cell) // a cell is one of JSON's own types
	return strings.TrimSpace(text.String())
}
