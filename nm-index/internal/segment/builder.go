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
	keys        *keyWriter
	vocabulary  vocabulary
	text, facts blockWriter
	scratch     []byte

	edges     []pendingEdges
	edgeCount int
	targets   Targets
}

// NewBuilder returns an empty builder.
func NewBuilder() *Builder {
	keys := &keyWriter{lists: map[string]*postingList{}}
	return &Builder{keys: keys, vocabulary: newVocabulary(keys)}
}

// Len is the number of files added.
func (b *Builder) Len() int { return len(b.files) }

// Bytes is the uncompressed size of what was added.
func (b *Builder) Bytes() int {
	return int(b.text.offset()) + int(b.facts.offset()) + b.edgeCount*EdgeBytes
}

// AddContent adds a file's symbols and text.
func (b *Builder) AddContent(content Content) {
	row := b.startFile(content.Head)
	b.scratch = appendFacts(b.scratch[:0], content)
	b.writeFacts(&row, b.scratch)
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

// Copy adds a file from another segment, whichever kind it is.
func (b *Builder) Copy(from *Segment, file uint32, stat string) {
	if from.Files()[file].Flags&fileOfEdges != 0 {
		b.AddEdges(from.Path(file), from.EdgeList(file, &b.targets))
		return
	}
	content := from.Content(file)
	content.Stat = stat
	b.AddContent(content)
}

func (b *Builder) startFile(head Head) FileRow {
	row := FileRow{
		HeadOffset: uint32(len(b.heads)),
		FirstChunk: uint32(len(b.chunks)), FirstSymbol: uint32(len(b.symbols)), FirstPiece: uint32(len(b.pieces)),
	}
	b.paths = append(b.paths, head.Path)
	b.heads = appendHead(b.heads, head)
	return row
}

func (b *Builder) writeFacts(row *FileRow, facts []byte) {
	row.FactsOffset, row.FactsSize = b.facts.offset(), uint32(len(facts))
	writeBlocks(&b.facts, facts)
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

func (b *Builder) addName(field Field, text string, row uint32) (wordCount uint16) {
	terms := b.vocabulary.name(field, text)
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
	writeBlocks(&b.text, chunk.Text)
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
		lists := b.vocabulary.identifier(identifier).lists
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
	b.writeEdges()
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
