package httpserver

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

// refusal is the keys that every failure has.
type refusal struct {
	Error string `json:"error" jsonschema_description:"The cause and the fix"`
	Code  string `json:"code"`
}

// schemaOf describes the JSON of any one of the types. Objects stay open, since a later release may add keys.
func schemaOf(types ...reflect.Type) *jsonschema.Schema {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true, AllowAdditionalProperties: true}
	var schemas []*jsonschema.Schema
	for _, t := range types {
		schema := reflector.ReflectFromType(t)
		schema.Version = ""
		allowNils(schema, t)
		schemas = append(schemas, schema)
	}
	if len(schemas) == 1 {
		return schemas[0]
	}
	return &jsonschema.Schema{AnyOf: schemas}
}

// allowNils adds what the reflector leaves out: a nil field is null, and a nil embedded struct has no keys.
func allowNils(schema *jsonschema.Schema, t reflect.Type) {
	switch {
	case schema == nil:
	case t.Kind() == reflect.Pointer:
		allowNils(schema, t.Elem())
	case t.Kind() == reflect.Slice:
		allowNils(schema.Items, t.Elem())
	case t.Kind() == reflect.Map:
		allowNils(schema.AdditionalProperties, t.Elem())
	case t.Kind() == reflect.Struct && schema.Properties != nil:
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() {
				allowNilField(schema, t, field)
			}
		}
	}
}

func allowNilField(schema *jsonschema.Schema, of reflect.Type, field reflect.StructField) {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	name = cmp.Or(name, field.Name)
	property, described := schema.Properties.Get(name)
	if !described {
		return
	}
	allowNils(property, field.Type)
	omitted := strings.Contains(options, "omit")
	if kind := field.Type.Kind(); !omitted && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) {
		schema.Properties.Set(name, &jsonschema.Schema{AnyOf: []*jsonschema.Schema{property, {Type: "null"}}})
	}
	for depth := 1; depth < len(field.Index); depth++ {
		omitted = omitted || of.FieldByIndex(field.Index[:depth]).Type.Kind() == reflect.Pointer
	}
	schema.Required = slices.DeleteFunc(schema.Required, func(key string) bool { return omitted && key == name })
}
