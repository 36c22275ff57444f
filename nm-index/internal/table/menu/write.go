package menu

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"neuralmind/nm-index/internal/table/store"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/trust"
)

// Write gives a source a menu made from its profile, and trusts it. A menu that is already
// there is never changed, and is trusted only if it is the very one that would be written.
func Write(p project.Project, source store.Source, profile []record.Table) (written bool, err error) {
	m := Menu{Version: Version, Read: source.Dialect}
	if !filepath.IsAbs(source.Path) {
		m.File = source.Path
	}
	for _, table := range profile {
		m.Tables = append(m.Tables, generate(table))
	}
	text, err := m.encode()
	if err != nil {
		return false, err
	}
	path := Path(source.Name)
	location := filepath.Join(p.Root, filepath.FromSlash(path))
	if _, err := os.Lstat(location); errors.Is(err, fs.ErrNotExist) {
		if err := create(location, text); err != nil {
			return false, fmt.Errorf("writing %s: %w", path, err)
		}
		written = true
	} else if old, err := safefile.Read(location); err != nil || !bytes.Equal(old, text) {
		return false, nil // whatever is wrong with it is said when it is loaded
	}
	return written, trust.GrantText(p, path, text)
}

// Retire makes a removed source's menu inert, since a trusted one would bring the source back.
func Retire(p project.Project, source string) error { return trust.Withdraw(p, Path(source)) }

func create(location string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(location), 0o777); err != nil {
		return err
	}
	if err := safefile.CheckDir(filepath.Dir(location)); err != nil {
		return err
	}
	return safefile.Write(location, text)
}

const preface = `What "neuralmind ask" may be asked about this data. Edit it, commit it,
and run "neuralmind trust" after each change.
#
nouns    what people call one row
columns  kind: number, year, date, boolean, category, key or text
         aliases: [other names]      unit: what its numbers count
         value_aliases: {other spelling: value}
         main: true      the date that a bare period means
         personal: true  its values are masked
probes   delete one to switch it off; triggers: [more words for it]`

const declaredExample = `
# Your own probes are read-only SQL, whose :parameters are bound.
# probes:
#   - name: largest
#     description: The largest orders of a region
#     triggers: ["largest {n} orders in {region}"]
#     arguments:
#       - {name: region, kind: enum, column: region}
#       - {name: n, kind: integer, min: 1, max: 50}
#     sql: SELECT id, total FROM orders WHERE region = :region ORDER BY total DESC LIMIT :n
`

// encode puts each column and each generated probe on a line of its own.
func (m *Menu) encode() ([]byte, error) {
	var root yaml.Node
	if err := root.Encode(m); err != nil {
		return nil, err
	}
	for _, table := range child(&root, "tables").Content {
		for _, list := range []string{"columns", "probes"} {
			for _, item := range child(table, list).Content {
				item.Style = yaml.FlowStyle
			}
		}
	}
	if read := child(&root, "read"); read != nil {
		dropEmpty(read)
	}
	root.HeadComment = preface
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&root), encoder.Close())
	return append(text.Bytes(), declaredExample...), err
}

// dropEmpty takes the keys that say nothing out of a mapping.
func dropEmpty(mapping *yaml.Node) {
	var kept []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[1].Value != "" || len(pair[1].Content) > 0 {
			kept = append(kept, pair...)
		}
	}
	mapping.Content = kept
}
