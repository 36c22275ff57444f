// Package segment reads and writes the index's immutable segments.
//
// A segment is a pack (see that package) holding some files: either their
// content or their edges. Its sections are, in order:
//
//	files       a [FileRow] per file, in the order they were added
//	by path     uint32 file numbers, sorted by path
//	heads       per file: its path, then the strings of [Head], each a uvarint length and bytes
//	chunks      a [ChunkRow] per chunk, by file and line
//	symbols     a [SymbolRow] per symbol, by file and source order
//	pieces      a [PieceRow] per run of lines that share a chunk and an innermost symbol
//	keys        sorted keys in groups of 16. A key is uvarints for the bytes shared with
//	            the key before it in the group and for the bytes that follow, those
//	            bytes, and a uvarint for the length of its postings
//	key groups  per group and once more for the end: uint32 offsets into keys and postings
//	postings    per key, ascending row numbers: a uvarint of twice the gap from the last
//	            row, plus 1 if a uvarint count follows (the count is otherwise 1)
//	text        the text of all chunks, cut every 16 KiB and compressed with zstd
//	text ends   the uint32 offset at which each compressed block ends
//	facts       like text: each file's card and symbols (facts.go), or its edges (edges.go)
//	fact ends   like text ends
//
// A key's first byte is its [Field], which says what its postings point at.
// Postings name pieces, the finest unit, so that one list scores symbols, chunks
// and files alike.
package segment

// Version changes with the layout. Indexes of another version are rebuilt.
const Version = 4

const (
	sectionFiles = iota
	sectionByPath
	sectionHeads
	sectionChunks
	sectionSymbols
	sectionPieces
	sectionKeys
	sectionKeyGroups
	sectionPostings
	sectionText
	sectionTextEnds
	sectionFacts
	sectionFactEnds
	sectionCount
)

// Field is a family of keys.
type Field string

// The fields, with what their postings point at and count.
const (
	FieldText   Field = "t" // a term of the text: pieces, occurrences
	FieldName   Field = "n" // a term of a symbol's name: symbols, words of the name covered
	FieldExact  Field = "x" // a symbol's name as written: symbols
	FieldStem   Field = "s" // a term of a file's name: files, words of the name covered
	FieldFolder Field = "d" // a term of a file's folders: files, words covered

	FieldToFile Field = "p" // the path that edges lead to: their source files, edges
	FieldToNode Field = "e" // that path, a zero byte and the target's id: source files, edges
	FieldToName Field = "c" // the name in a possible call: source files, calls
)

// FileFlags describe a file.
type FileFlags uint16

// The flags of a file.
const (
	FileSkipped FileFlags = 1 << iota
	FileDocument
	FileData
	FileTest
	FileExample
	FileGenerated
	FileVendored
	fileOfEdges
)

// FileRow locates everything about one file.
type FileRow struct {
	// CardKey names the vector of the file's card. It is 0 without a card.
	CardKey                 uint64
	HeadOffset              uint32
	FactsOffset, FactsSize  uint32
	FirstChunk, Chunks      uint32
	FirstSymbol, Symbols    uint32
	FirstPiece, Pieces      uint32
	Edges                   uint32
	Terms, Lines, TextBytes uint32
	StemWords               uint16
	Flags                   FileFlags
}

// ChunkRow is a run of lines that has one vector.
type ChunkRow struct {
	// Key names the chunk's vector. It is 0 for a chunk that asked for none.
	Key                  uint64
	File                 uint32
	First, Last          uint32
	Terms                uint32
	TextOffset, TextSize uint32
}

// SymbolFlags describe a symbol.
type SymbolFlags uint16

// The flags of a symbol.
const (
	SymbolType SymbolFlags = 1 << iota
	SymbolCallable
	SymbolSection // named by a title: a heading or a test block
	SymbolExtension
	SymbolTest
	SymbolDeclaration
)

// SymbolRow is what scoring needs to know of a symbol.
type SymbolRow struct {
	File uint32
	// Terms counts the terms on its own lines, those of nested symbols left out.
	Terms     uint32
	NameWords uint16
	Flags     SymbolFlags
}

// NoSymbol marks a piece that lies outside every symbol.
const NoSymbol = ^uint32(0)

// PieceRow starts at line First and runs to the next piece or the end of its chunk.
type PieceRow struct {
	Chunk, Symbol, First uint32
}
