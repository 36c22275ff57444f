package filter

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"

	"github.com/tidwall/gjson"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// maxBatchBytes bounds the lines that a batch holds while it waits for more texts.
const maxBatchBytes = 256 << 10

// precision keeps five decimals, far finer than the eight bits that an index stores.
const precision = 1e5

// batch is a run of lines whose texts are embedded in one call.
type batch struct {
	entries []entry
	texts   []embedding.Text
	bytes   int
	// done is closed once the lines are ready to write.
	done chan struct{}
}

type entry struct {
	line stream.Line
	// wanting is set while the record asks for a vector and has none.
	wanting bool
}

func newBatch() *batch { return &batch{done: make(chan struct{})} }

func (b *batch) add(line stream.Line, text embedding.Text, asks bool) {
	b.entries = append(b.entries, entry{line: line.Clone(), wanting: asks})
	b.bytes += len(line.Raw)
	if asks {
		b.texts = append(b.texts, text)
	}
}

func (b *batch) full(maxTexts int) bool {
	return len(b.texts) >= maxTexts || b.bytes >= maxBatchBytes
}

func (b *batch) fill(result embedding.Result) {
	vectors := result.Vectors
	for i := range b.entries {
		if entry := &b.entries[i]; entry.wanting {
			entry.line.Raw = withVector(entry.line.Raw, result.Model.Name, vectors[0])
			entry.wanting, vectors = false, vectors[1:]
		}
	}
}

// embeddable is the part of any record that the embedder reads.
type embeddable struct {
	Path  string `json:"path"`
	Title string `json:"title"`
	Text  string `json:"text"`
	record.Embedding
}

// request returns the text to embed, if the record asks for a vector.
func request(line stream.Line) (text embedding.Text, asks bool, err error) {
	marked := bytes.Contains(line.Raw, []byte(`"embed"`)) && gjson.GetBytes(line.Raw, "embed").Type == gjson.True
	if !marked && line.Type != record.TypeQuery {
		return text, false, nil
	}
	fields, err := stream.Decode[embeddable](line)
	if err != nil || len(fields.Vector) > 0 {
		return text, false, err
	}
	if line.Type == record.TypeNote {
		fields.Text = fields.Title + "\n" + fields.Text
	}
	return embedding.Prepare(line.Type, fields.Path, fields.Text), true, nil
}

// withVector returns the object with a model and a vector as its last keys.
func withVector(object []byte, model string, vector []float32) []byte {
	name, _ := json.Marshal(model) // Strings always encode.
	out := append(append(openObject(object), `,"model":`...), name...)
	out = append(out, `,"vector":[`...)
	for _, value := range vector {
		out = strconv.AppendFloat(out, math.Round(float64(value)*precision)/precision, 'f', -1, 64)
		out = append(out, ',')
	}
	return append(out[:len(out)-1], "]}"...)
}

// openObject returns the object without its closing brace. It also drops an
// empty model or vector, since readers disagree on which of two equal keys counts.
func openObject(object []byte) []byte {
	parsed := gjson.ParseBytes(object)
	if !parsed.Get("model").Exists() && !parsed.Get("vector").Exists() {
		return object[:len(object)-1]
	}
	out := []byte{'{'}
	for key, value := range parsed.ForEach {
		if key.Str != "model" && key.Str != "vector" {
			out = append(out, key.Raw+":"+value.Raw+","...)
		}
	}
	return out[:len(out)-1]
}
