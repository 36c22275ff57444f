package segment

import (
	"iter"
	"sort"
	"strings"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/schema/record"
)

// Segment is an open segment. Its methods panic on damage; see [pack.Guard].
type Segment struct {
	file        *pack.File
	text, facts blockReader

	// Tables are checked, and then kept, on first use.
	files   []FileRow
	chunks  []ChunkRow
	symbols []SymbolRow
	pieces  []PieceRow
	heads   []byte
	groups  []keyGroup
}

// Open maps the segment at path.
func Open(path string) (*Segment, error) {
	return OpenWith(func(sections int) (*pack.File, error) { return pack.Open(path, sections) })
}

// OpenWith reads the pack that open returns as a segment.
func OpenWith(open func(sections int) (*pack.File, error)) (*Segment, error) {
	file, err := open(sectionCount)
	if err != nil {
		return nil, err
	}
	return &Segment{
		file:  file,
		text:  blockReader{file: file, section: sectionText, endsSection: sectionTextEnds},
		facts: blockReader{file: file, section: sectionFacts, endsSection: sectionFactEnds},
	}, nil
}

// Close unmaps the segment.
func (s *Segment) Close() { s.file.Close() }

// Pack returns the file that holds the segment.
func (s *Segment) Pack() *pack.File { return s.file }

// Size is the segment's length on disk.
func (s *Segment) Size() int64 { return s.file.Size() }

// Files returns the table of files.
func (s *Segment) Files() []FileRow { return table(s, &s.files, sectionFiles) }

// Chunks returns the table of chunks.
func (s *Segment) Chunks() []ChunkRow { return table(s, &s.chunks, sectionChunks) }

// ChunksOf returns the rows of a file's chunks.
func (s *Segment) ChunksOf(file uint32) []ChunkRow {
	row := rowAt(s.Files(), file)
	return rowsAt(s.Chunks(), row.FirstChunk, row.Chunks)
}

// SymbolRows returns the table of symbols.
func (s *Segment) SymbolRows() []SymbolRow { return table(s, &s.symbols, sectionSymbols) }

// Pieces returns the table of pieces.
func (s *Segment) Pieces() []PieceRow { return table(s, &s.pieces, sectionPieces) }

func table[T any](s *Segment, rows *[]T, section int) []T {
	if *rows == nil {
		*rows = pack.Table[T](s.file, section)
	}
	return *rows
}

// rowsAt follows a reference that was read from the segment.
func rowsAt[T any](rows []T, first, count uint32) []T {
	if uint64(first)+uint64(count) > uint64(len(rows)) {
		pack.Fail("a row is missing")
	}
	return rows[first:][:count]
}

func rowAt[T any](rows []T, number uint32) *T { return &rowsAt(rows, number, 1)[0] }

func (s *Segment) head(file uint32) cursor {
	heads, offset := table(s, &s.heads, sectionHeads), rowAt(s.Files(), file).HeadOffset
	return rowsAt(heads, offset, uint32(len(heads))-offset)
}

// Path returns a file's path.
func (s *Segment) Path(file uint32) string {
	head := s.head(file)
	return head.string()
}

// Head returns what is known of a file without opening its content.
func (s *Segment) Head(file uint32) Head {
	head := readHead(s.head(file))
	head.LineCount = int(rowAt(s.Files(), file).Lines)
	return head
}

// Find yields the files with the given path, oldest first.
func (s *Segment) Find(path string) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		byPath := pack.Table[uint32](s.file, sectionByPath)
		i := sort.Search(len(byPath), func(i int) bool { return s.Path(byPath[i]) >= path })
		for i < len(byPath) && s.Path(byPath[i]) == path && yield(byPath[i]) {
			i++
		}
	}
}

// Symbols returns a file's symbols, in the order of their rows.
func (s *Segment) Symbols(file uint32) []record.Symbol {
	row := rowAt(s.Files(), file)
	return readSymbols(s.facts.read(row.FactsOffset, row.FactsSize), s.Path(file), rowsAt(s.SymbolRows(), row.FirstSymbol, row.Symbols))
}

// Card returns a file's card.
func (s *Segment) Card(file uint32) record.Card {
	row := rowAt(s.Files(), file)
	facts := cursor(s.facts.read(row.FactsOffset, row.FactsSize))
	return record.Card{Path: s.Path(file), Text: facts.string(), Embedding: record.Embedding{Embed: row.CardKey != 0}}
}

// Edges returns the edges and possible calls that start in a file, from a segment of edges.
func (s *Segment) Edges(file uint32) (edges []record.Edge, possible []record.Possible) {
	for _, edge := range s.readEdges(file) {
		if call, ok := asPossible(edge); ok {
			possible = append(possible, call)
		} else {
			edges = append(edges, edge)
		}
	}
	return edges, possible
}

// Chunk returns a chunk with its text.
func (s *Segment) Chunk(chunk uint32) record.Chunk {
	row := rowAt(s.Chunks(), chunk)
	return record.Chunk{
		Path: s.Path(row.File), Lines: record.Span{int(row.First), int(row.Last)},
		Embedding: record.Embedding{Embed: row.Key != 0}, Text: string(s.text.read(row.TextOffset, row.TextSize)),
	}
}

// PieceLines returns the lines of a piece.
func (s *Segment) PieceLines(piece uint32) record.Span {
	pieces := s.Pieces()
	row := rowAt(pieces, piece)
	last := rowAt(s.Chunks(), row.Chunk).Last
	if next := int(piece) + 1; next < len(pieces) && pieces[next].Chunk == row.Chunk {
		last = max(row.First, pieces[next].First-1)
	}
	return record.Span{int(row.First), int(last)}
}

// Text returns some lines of a file. Lines that were filtered out before indexing are blank.
func (s *Segment) Text(file uint32, span record.Span) string {
	lines := make([]string, span.Len())
	row := rowAt(s.Files(), file)
	for i, chunk := range s.ChunksOf(file) {
		if !span.Overlaps(record.Span{int(chunk.First), int(chunk.Last)}) {
			continue
		}
		at := int(chunk.First) - span.First()
		for line := range strings.Lines(s.Chunk(row.FirstChunk + uint32(i)).Text) {
			if 0 <= at && at < len(lines) {
				lines[at] = strings.TrimSuffix(line, "\n")
			}
			at++
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// Content returns a file as it was added.
func (s *Segment) Content(file uint32) Content {
	row := rowAt(s.Files(), file)
	content := Content{Head: s.Head(file), Card: s.Card(file), Symbols: s.Symbols(file)}
	for i := range row.Chunks {
		content.Chunks = append(content.Chunks, s.Chunk(row.FirstChunk+i))
	}
	return content
}
