package search

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-index/internal/keep"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
)

// How well a name fits what has been typed of it.
const (
	fitsWhole  = 1.0
	fitsStart  = 0.8
	fitsInside = 0.6
	fitsWords  = 0.4
	// asideCost puts tests and the like behind the project's own code, and lengthCost a long name behind a short one.
	asideCost  = 0.25
	lengthCost = 0.1

	asideFiles = segment.FileDocument | segment.FileData | segment.FileTest | segment.FileExample | segment.FileGenerated | segment.FileVendored
	separators = `.:/\#`
)

// completion is a file, or one of its symbols, whose name may be the one being typed.
type completion struct {
	file   store.File
	symbol uint32
	score  float64
}

// partial is a name that is being typed: "Cart.tot" has the owner "cart" and the name "tot".
type partial struct {
	owners []string
	name   string
	words  []string
}

func newPartial(text, separators string) partial {
	cut := strings.LastIndexAny(text, separators) + 1
	p := partial{name: fold(text[cut:]), words: strings.FieldsFunc(strings.ToLower(text[cut:]), isFiller)}
	p.owners = strings.FieldsFunc(fold(text[:cut]), func(r rune) bool { return strings.ContainsRune(separators, r) })
	return p
}

func isFiller(r rune) bool { return r == '_' || r == '-' || unicode.IsSpace(r) }

// fold makes "parse_args", "parseArgs" and "parse args" the same.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isFiller(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func holdsInOrder(text string, parts []string) (found bool) {
	for _, part := range parts {
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}

// fit scores a name, and is 0 if it cannot be the one meant.
func (p partial) fit(name string) (score float64) {
	switch name = fold(name); {
	case name == "" || p.name == "" && len(p.owners) == 0:
		return 0
	case name == p.name:
		score = fitsWhole
	case strings.HasPrefix(name, p.name):
		score = fitsStart
	case strings.Contains(name, p.name):
		score = fitsInside
	case len(p.words) > 1 && holdsInOrder(name, p.words):
		score = fitsWords
	default:
		return 0
	}
	return score - lengthCost*(1-float64(len(p.name))/float64(len(name)))
}

func symbolsLike(snapshot *store.Snapshot, typed partial) (found []completion) {
	for _, layer := range snapshot.Content {
		for name, postings := range layer.WithPrefix(segment.FieldExact, "") {
			score := typed.fit(name)
			if score == 0 {
				continue
			}
			for number := range postings.All() {
				row := layer.SymbolRows()[number]
				if file := (store.File{Layer: layer, Number: row.File}); layer.Live(row.File) {
					aside := file.Row().Flags&asideFiles != 0 || row.Flags&(segment.SymbolTest|segment.SymbolDeclaration|segment.SymbolExtension) != 0
					found = append(found, completion{file, number, score - asideCost*float64(oneIf(aside))})
				}
			}
		}
	}
	return found
}

func filesLike(snapshot *store.Snapshot, typed partial) (found []completion) {
	for file := range snapshot.Content.Files() {
		folder, name := path.Split(file.Path())
		score := max(typed.fit(name), typed.fit(strings.TrimSuffix(name, path.Ext(name))))
		if score > 0 && !file.Skipped() && holdsInOrder(fold(folder), typed.owners) {
			found = append(found, completion{file, segment.NoSymbol, score - asideCost*float64(oneIf(file.Row().Flags&asideFiles != 0))})
		}
	}
	return found
}

// complete returns the symbols and files whose names best fit a half-typed one.
func complete(snapshot *store.Snapshot, kept keep.Files, text string, limit int) (hits []record.Hit) {
	text = strings.TrimRight(strings.TrimSpace(text), "()")
	typed := newPartial(strings.ReplaceAll(text, "->", "."), separators)
	found := append(symbolsLike(snapshot, typed), filesLike(snapshot, newPartial(text, `/\`))...)
	found = slices.DeleteFunc(found, func(c completion) bool { return !kept.Holds(c.file) })
	slices.SortFunc(found, func(a, b completion) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Or(strings.Compare(a.file.Path(), b.file.Path()), cmp.Compare(a.symbol, b.symbol))
	})
	symbols := map[store.File][]record.Symbol{}
	for _, c := range found {
		head := c.file.Layer.Head(c.file.Number)
		hit := record.Hit{
			Path: head.Path, ID: head.ID, Label: path.Base(head.Path), Kind: record.KindFile, Lines: record.Span{1, head.LineCount},
			FileKind: head.Kind, Role: head.Role, Score: round(float32(c.score)),
		}
		if c.symbol != segment.NoSymbol {
			if symbols[c.file] == nil {
				symbols[c.file] = c.file.Layer.Symbols(c.file.Number)
			}
			symbol := symbols[c.file][c.symbol-c.file.Row().FirstSymbol]
			if !holdsInOrder(fold(head.Path+"/"+strings.TrimSuffix(symbol.Qualified, symbol.Name)), typed.owners) {
				continue
			}
			hit.ID, hit.Label, hit.Kind, hit.Lines = symbol.ID, symbol.Label(), symbol.Kind, symbol.Lines
		}
		if hits = append(hits, hit); len(hits) == limit {
			break
		}
	}
	return hits
}
