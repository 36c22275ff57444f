package settingsfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Path leads to a value through keys (string) and positions in lists (int).
type Path []any

// To returns a longer path.
func (p Path) To(steps ...any) Path { return slices.Concat(p, steps) }

func (p Path) parent() Path { return p[:len(p)-1] }

func (p Path) last() any { return p[len(p)-1] }

func (p Path) String() string {
	steps := make([]string, len(p))
	for i, step := range p {
		steps[i] = fmt.Sprint(step)
	}
	return strings.Join(steps, ".")
}

// Object is a mapping whose keys are written in order.
type Object []Field

// Field is one key of an [Object].
type Field struct {
	Key   string
	Value any
}

// With returns the object with one more field.
func (o Object) With(key string, value any) Object { return append(slices.Clip(o), Field{key, value}) }

// MarshalJSON keeps the order of the keys.
func (o Object) MarshalJSON() ([]byte, error) {
	fields := make([]string, len(o))
	for i, field := range o {
		fields[i] = literal(field.Key) + ":" + literal(field.Value)
	}
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
}

// literal writes a value as JSON. TOML and YAML spell strings and lists of them the same way.
func literal(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings, numbers, lists and Objects always encode
	return strings.TrimSpace(text.String())
}

// plain returns a value as a parser would give it.
func plain(value any) (decoded any) {
	_ = json.Unmarshal([]byte(literal(value)), &decoded) // it was just encoded
	return decoded
}

// Same reports whether a value that was read equals one that could be written.
func Same(read, written any) bool { return reflect.DeepEqual(read, plain(written)) }
