package read

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"neuralmind/schema/record"
)

// MaxColumns is the most columns in a table, which is SQLite's limit.
const MaxColumns = 2000

// items hands over JSON values, each with its line or number.
type items func(use func(number int, raw string) error) error

func startsJSONLines(head string) bool {
	end := strings.IndexAny(head, "\r\n")
	return end > 0 && head[0] == '{' && gjson.Valid(head[:end])
}

func (f *File) jsonLines(use func(int, string) error) error {
	return f.eachLine(f.Progress, func(number int, line string) error {
		if !gjson.Valid(line) {
			return fmt.Errorf("line %d is not a whole JSON value; mend or delete it", number)
		}
		return use(number, line)
	})
}

// json reads an array of objects, or the one such array inside an object.
func (f *File) json(use func(*Table) error) error {
	var paths []string
	err := f.walk(nil, func(path string, number int, raw string) error {
		if number == 1 && (raw[0] == '{' || path == "") {
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		return err
	}
	switch paths, err = f.choose(paths); {
	case err != nil:
		return err
	case len(paths) == 0:
		return errors.New("it holds no list of objects")
	case len(paths) > 1:
		return fmt.Errorf("it holds several lists; choose one of %.40q with --sheet", paths[:min(len(paths), 10)])
	}
	return use(f.objects(func(use func(int, string) error) error {
		return f.walk(f.Progress, func(path string, number int, raw string) error {
			if path != paths[0] {
				return nil
			}
			return use(number, raw)
		})
	}))
}

// walk hands over each item of each array that is not inside another.
func (f *File) walk(progress func(record.Progress), use func(path string, number int, raw string) error) error {
	return f.text(progress, func(in io.Reader) error {
		decoder := json.NewDecoder(in)
		decoder.UseNumber()
		err := walkValue(decoder, "", 0, use)
		if _, syntax := errors.AsType[*json.SyntaxError](err); syntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("the JSON is broken after byte %d: %w", decoder.InputOffset(), err)
		}
		if err == nil && decoder.More() {
			return fmt.Errorf("more follows the JSON that ends at byte %d; for one object a line, give --format jsonl", decoder.InputOffset())
		}
		return err
	})
}

func walkValue(decoder *json.Decoder, path string, depth int, use func(string, int, string) error) error {
	if depth > maxDepth {
		return decoder.Decode(new(json.RawMessage))
	}
	token, err := decoder.Token()
	opening, nested := token.(json.Delim)
	if err != nil || !nested {
		return err
	}
	var raw json.RawMessage
	for number := 1; err == nil && decoder.More(); number++ {
		if opening == '[' {
			if err = decoder.Decode(&raw); err == nil {
				err = use(path, number, string(raw))
			}
		} else if token, err = decoder.Token(); err == nil {
			err = walkValue(decoder, join(path, fmt.Sprint(token)), depth+1, use)
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	return err
}

// maxDepth is how far nested objects are opened.
const maxDepth = 16

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

// objects makes a table with a column for each key. Those of nested objects are joined by dots, and arrays stay JSON.
func (f *File) objects(each items) *Table {
	table := &Table{Name: f.Name, PointLikely: true}
	places := map[string]int{}
	var cells []Cell
	var flatten func(path string, depth int, value gjson.Result)
	flatten = func(path string, depth int, value gjson.Result) {
		if value.IsObject() && depth < maxDepth {
			value.ForEach(func(key, inner gjson.Result) bool {
				flatten(join(path, key.Str), depth+1, inner)
				return true
			})
			return
		}
		place, known := places[path]
		if !known {
			place, path = len(cells), strings.Clone(path)
			places[path], table.Header, cells = place, append(table.Header, path), append(cells, Cell{})
		}
		if value.Type == gjson.String {
			cells[place] = Cell{Text: strings.TrimSpace(value.Str)}
		} else if value.Type != gjson.Null {
			cells[place] = Cell{Text: value.Raw, Number: value.Type == gjson.Number}
		}
	}
	table.Rows = func(use func(Row) error) error {
		return each(func(number int, raw string) error {
			if raw[0] != '{' {
				return fmt.Errorf("item %d is not an object, as each row must be", number)
			}
			clear(cells)
			flatten("", 0, gjson.Parse(raw))
			return use(Row{number, cells})
		})
	}
	return table
}
