package segment

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// Builder assembles a segment in memory.
type Builder struct {
	paths       []string
	files       []FileRow
	heads       []byte
	chunks      []ChunkRow
	symbols     []SymbolRow
	pieces      []PieceRow
	keys        keyWriter
	text, facts blockWriter

	// Identifiers repeat so much that splitting and stemming each one once is most of the speed.
	textTerms map[string][]*postingList
	nameTerms map[string]name
}

// NewBuilder returns an empty builder.
func NewBuilder() *Builder {
	return &Builder{keys: keyWriter{}, textTerms: map[string][]*postingList{}, nameTerms: map[string]name{}}
}

// Len is the number of files added.
func (b *Builder) Len() int { return len(b.files) }

// Bytes is the uncompressed size of what was added.
func (b *Builder) Bytes() int { return int(b.text.offset()) + int(b.facts.offset()) }

// AddContent adds a file's symbols and text.
func (b *Builder) AddContent(content Content) {
	row := b.startFile(content.Head, appendFacts(nil, content))
	row.Flags = fileFlags(content.Head)
	if content.Card.Embed {
		row.CardKey = vectors.Key(content.Path, content.Card.Text)
	}
	if content.Skipped == "" {
		row.StemWords = b.addPath(content.Path)
	}
	for _, symbol := range content.Symbols {
		b.addSymbol(symbol)
	}
	owners := lineOwners(content, row.FirstSymbol)
	for _, chunk := range content.Chunks {
		row.Terms += b.addChunk(chunk, owners)
		row.TextBytes += uint32(len(chunk.Text))
	}
	row.Lines = uint32(len(owners) - 1)
	row.Chunks, row.Symbols = uint32(len(content.Chunks)), uint32(len(content.Symbols))
	row.Pieces = uint32(len(b.pieces)) - row.FirstPiece
	b.files = append(b.files, row)
}

// AddEdges adds the edges that start in a file.
func (b *Builder) AddEdges(path string, list *EdgeList) {
	row := b.startFile(Head{File: record.File{Path: path}}, list.data)
	row.Flags = fileOfEdges
	for _, edge := range readEdges(list.data, path) {
		if call, ok := asPossible(edge); ok {
			b.keys.list(FieldToName, call.Name).add(uint32(b.Len()), 1)
			continue
		}
		b.keys.list(FieldToFile, edge.TargetPath).add(uint32(b.Len()), 1)
		b.keys.list(FieldToNode, NodeKey(edge.TargetPath, edge.Target)).add(uint32(b.Len()), 1)
		row.Edges++
	}
	b.files = append(b.files, row)
}

// Copy adds a file from another segment, whichever kind it is.
func (b *Builder) Copy(from *Segment, file uint32, stat string) {
	if row := from.Files()[file]; row.Flags&fileOfEdges != 0 {
		b.AddEdges(from.Path(file), &EdgeList{data: from.facts.read(row.FactsOffset, row.FactsSize)})
		return
	}
	content := from.Content(file)
	content.Stat = stat
	b.AddContent(content)
}

// NodeKey is the key in [FieldToNode] for a node.
func NodeKey(path, id string) string { return path + "\x00" + id }

func (b *Builder) startFile(head Head, facts []byte) FileRow {
	row := FileRow{
		HeadOffset: uint32(len(b.heads)), FactsOffset: b.facts.offset(), FactsSize: uint32(len(facts)),
		FirstChunk: uint32(len(b.chunks)), FirstSymbol: uint32(len(b.symbols)), FirstPiece: uint32(len(b.pieces)),
	}
	b.paths = append(b.paths, head.Path)
	b.heads = appendHead(b.heads, head)
	b.facts.write(string(facts))
	return row
}

func (b *Builder) addPath(filePath string) (stemWords uint16) {
	folder, base := path.Split(filePath)
	for folder := range strings.SplitSeq(folder, "/") {
		b.addName(FieldFolder, folder, uint32(b.Len()))
	}
	return b.addName(FieldStem, cmp.Or(strings.TrimSuffix(base, path.Ext(base)), base), uint32(b.Len()))
}

func (b *Builder) addSymbol(symbol record.Symbol) {
	number := uint32(len(b.symbols))
	b.keys.list(FieldExact, symbol.Name).add(number, 1)
	b.symbols = append(b.symbols, SymbolRow{
		File: uint32(b.Len()), NameWords: b.addName(FieldName, symbol.Name, number), Flags: symbolFlags(symbol),
	})
}

// name is the terms of a symbol's, file's or folder's name.
type name struct {
	parts []*postingList
	whole *postingList
}

func (b *Builder) addName(field Field, text string, row uint32) (wordCount uint16) {
	terms, seen := b.nameTerms[string(field)+text]
	if !seen {
		parts := words.Parts(text)
		for _, part := range parts {
			for _, term := range words.PartTerms(part) {
				if list := b.keys.list(field, term); !slices.Contains(terms.parts, list) {
					terms.parts = append(terms.parts, list)
				}
			}
		}
		if whole, ok := words.Joined(parts); ok {
			terms.whole = b.keys.list(field, whole)
		}
		b.nameTerms[string(field)+text] = terms
	}
	for _, list := range terms.parts {
		list.add(row, 1)
	}
	if terms.whole != nil {
		terms.whole.add(row, uint32(len(terms.parts)))
	}
	return uint16(len(terms.parts))
}

// lineOwners gives each line's innermost symbol. A comment above a definition belongs to it.
func lineOwners(content Content, firstSymbol uint32) []uint32 {
	lines := 0
	if n := len(content.Chunks); n > 0 {
		lines = content.Chunks[n-1].Lines.Last()
	}
	owners := slices.Repeat([]uint32{NoSymbol}, lines+1)
	for i, symbol := range content.Symbols {
		for line := cmp.Or(symbol.DocLine, symbol.Lines.First()); line <= min(symbol.Lines.Last(), lines); line++ {
			// A parameter that is also a field shares its line with the definition, which keeps it.
			if owner := owners[line]; owner == NoSymbol || content.Symbols[owner-firstSymbol].Lines.First() != line {
				owners[line] = firstSymbol + uint32(i)
			}
		}
	}
	return owners
}

func (b *Builder) addChunk(chunk record.Chunk, owners []uint32) (terms uint32) {
	row := ChunkRow{
		File: uint32(b.Len()), First: uint32(chunk.Lines.First()), Last: uint32(chunk.Lines.Last()),
		TextOffset: b.text.offset(), TextSize: uint32(len(chunk.Text)),
	}
	if chunk.Embed {
		row.Key = vectors.Key(chunk.Path, chunk.Text)
	}
	b.text.write(chunk.Text)
	line, firstPiece := row.First, len(b.pieces)
	for text := range strings.Lines(chunk.Text) {
		owner := owners[min(line, row.Last)]
		if len(b.pieces) == firstPiece || owner != b.pieces[len(b.pieces)-1].Symbol && strings.TrimSpace(text) != "" {
			b.pieces = append(b.pieces, PieceRow{Chunk: uint32(len(b.chunks)), Symbol: owner, First: min(line, row.Last)})
		}
		count := b.addText(text, uint32(len(b.pieces)-1))
		row.Terms += count
		if owner != NoSymbol {
			b.symbols[owner].Terms += count
		}
		line++
	}
	b.chunks = append(b.chunks, row)
	return row.Terms
}

func (b *Builder) addText(text string, piece uint32) (count uint32) {
	for identifier := range words.Identifiers(text) {
		lists, seen := b.textTerms[identifier]
		if !seen {
			for _, term := range words.Terms(identifier) {
				lists = append(lists, b.keys.list(FieldText, term))
			}
			b.textTerms[strings.Clone(identifier)] = lists
		}
		for _, list := range lists {
			list.add(piece, 1)
		}
		count += uint32(len(lists))
	}
	return count
}

// Write saves the segment.
func (b *Builder) Write(path string) error {
	byPath := make([]uint32, len(b.paths))
	for i := range byPath {
		byPath[i] = uint32(i)
	}
	slices.SortStableFunc(byPath, func(x, y uint32) int { return strings.Compare(b.paths[x], b.paths[y]) })
	keys, groups, postings := b.keys.encode()
	b.text.flush()
	b.facts.flush()
	return pack.Write(path, pack.Rows(b.files), pack.Rows(byPath), b.heads,
		pack.Rows(b.chunks), pack.Rows(b.symbols), pack.Rows(b.pieces), keys, pack.Rows(groups), postings,
		b.text.compressed, pack.Rows(b.text.ends), b.facts.compressed, pack.Rows(b.facts.ends))
}

func fileFlags(head Head) FileFlags {
	return flag(head.Skipped != "", FileSkipped) |
		flag(head.Kind == record.FileDocument, FileDocument) | flag(head.Kind == record.FileData, FileData) |
		flag(head.Role == record.RoleTest, FileTest) | flag(head.Role == record.RoleExample, FileExample) |
		flag(head.Role == record.RoleGenerated, FileGenerated) | flag(head.Role == record.RoleVendored, FileVendored)
}

func symbolFlags(s record.Symbol) SymbolFlags {
	return flag(s.Kind.IsType(), SymbolType) | flag(s.Kind.IsCallable(), SymbolCallable) |
		flag(s.Kind == record.KindSection || s.Kind == record.KindTest, SymbolSection) |
		flag(s.Kind == record.KindExtension, SymbolExtension) |
		flag(s.Test, SymbolTest) | flag(s.Declaration, SymbolDeclaration)
}

func flag[F ~uint16](set bool, value F) F {
	if set {
		return value
	}
	return 0
}
