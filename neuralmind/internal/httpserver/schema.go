package httpserver

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// refusal is the keys that every failure has.
type refusal struct {
	Error string `json:"error" jsonschema:"The cause and the fix"`
	Code  string `json:"code"`
}

func schemaOf(t reflect.Type) (*jsonschema.Schema, error) {
	schema, err := jsonschema.ForType(t, nil)
	if err == nil {
		correct(schema, t)
	}
	return schema, err
}

// correct makes an inferred schema say what encoding/json does with nil maps and embedded
// pointers, and leaves objects open, since a later release may add keys.
func correct(schema *jsonschema.Schema, t reflect.Type) {
	if schema == nil {
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		correct(schema, t.Elem())
	case reflect.Slice, reflect.Array:
		correct(schema.Items, t.Elem())
	case reflect.Map:
		schema.Type, schema.Types = "", []string{"null", "object"}
		correct(schema.AdditionalProperties, t.Elem())
	case reflect.Struct:
		schema.AdditionalProperties = nil
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() && !field.Anonymous {
				correctField(schema, t, field)
			}
		}
		schema.Required = slices.Compact(slices.Sorted(slices.Values(schema.Required)))
	}
}

func correctField(schema *jsonschema.Schema, of reflect.Type, field reflect.StructField) {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	name = cmp.Or(name, field.Name)
	correct(schema.Properties[name], field.Type)
	for depth := 1; depth < len(field.Index); depth++ {
		if of.FieldByIndex(field.Index[:depth]).Type.Kind() == reflect.Pointer {
			schema.Required = slices.DeleteFunc(schema.Required, func(key string) bool { return key == name })
		}
	}
}
