package segment

import "neuralmind/nm-index/internal/pack"

// Verify checks every byte, and that the tables' rows agree with one another.
func (s *Segment) Verify() {
	s.file.Verify()
	var chunks, symbols, pieces uint32
	for number, file := range s.Files() {
		agree(file.FirstChunk == chunks && file.FirstSymbol == symbols && file.FirstPiece == pieces)
		for _, chunk := range rowsAt(s.Chunks(), chunks, file.Chunks) {
			agree(chunk.File == uint32(number))
		}
		for _, symbol := range rowsAt(s.SymbolRows(), symbols, file.Symbols) {
			agree(symbol.File == uint32(number))
		}
		for _, piece := range rowsAt(s.Pieces(), pieces, file.Pieces) {
			// A row before the file's first wraps round, and so fails too.
			agree(piece.Chunk-chunks < file.Chunks && (piece.Symbol == NoSymbol || piece.Symbol-symbols < file.Symbols))
		}
		chunks, symbols, pieces = chunks+file.Chunks, symbols+file.Symbols, pieces+file.Pieces
	}
	agree(int(chunks) == len(s.Chunks()) && int(symbols) == len(s.SymbolRows()) && int(pieces) == len(s.Pieces()))
}

// VerifyPostings checks that every posting names a row. It decodes them all, so it is far slower than [Segment.Verify].
func (s *Segment) VerifyPostings() {
	for key, postings := range s.WithPrefix("", "") {
		rows := len(s.Files())
		switch Field(key[:min(len(key), 1)]) {
		case FieldText:
			rows = len(s.Pieces())
		case FieldName, FieldExact:
			rows = len(s.SymbolRows())
		}
		for row := range postings.All() {
			agree(int(row) < rows)
		}
	}
}

func agree(holds bool) {
	if !holds {
		pack.Fail("a row number is wrong")
	}
}
