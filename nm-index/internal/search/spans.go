package search

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// span is a symbol of a candidate file, or all the file's lines outside any symbol.
type span struct {
	symbol uint32
	// focus is the piece that matches best.
	focus                        uint32
	focusScore                   float32
	words, name, meaning, phrase float32
	named                        float32
	// line is the one that the question points at.
	line int
	// namesake is set for the type that the file is named after.
	exact, namesake bool
	flags           segment.SymbolFlags
}

// isBody reports whether the span is something that does or explains work, not a field or a stray line.
func (sp span) isBody() bool {
	return sp.flags&(segment.SymbolType|segment.SymbolCallable|segment.SymbolSection) != 0
}

func (sp span) promise() float32 {
	return sp.words + sp.name + sp.meaning + 2*sp.phrase + sp.named + (oneIf(sp.isBody())+oneIf(sp.namesake))/2
}

// hits returns a file's most promising spans, and all that have the exact name.
func (s *scores) hits(c candidate, limit int) []record.Hit {
	head, symbols := c.Layer.Head(c.Number), c.Layer.Symbols(c.Number)
	spans := s.spans(c)
	stem := words.Plain(strings.TrimSuffix(path.Base(c.path), path.Ext(c.path)))
	for i, symbol := range symbols {
		spans[i].namesake = symbol.Kind.IsType() && strings.TrimSuffix(words.Plain(symbol.Name), "s") == strings.TrimSuffix(stem, "s")
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.promise(), a.promise()) })
	var hits []record.Hit
	if c.exactPath {
		spans = slices.Insert(slices.DeleteFunc(spans, func(sp span) bool { return sp.symbol == segment.NoSymbol }), 0,
			span{symbol: segment.NoSymbol, focus: noPiece, exact: true})
	}
	for i, sp := range spans {
		if !sp.exact && (i >= limit || i > 0 && sp.words+sp.name+sp.meaning == 0) {
			continue
		}
		hit := record.Hit{
			Path: c.path, ID: head.ID, Label: path.Base(c.path), Kind: record.KindFile,
			FileKind: head.Kind, Role: head.Role, Signals: maps.Clone(c.signals),
		}
		if hit.Lines = (record.Span{1, head.LineCount}); sp.focus != noPiece {
			hit.Focus = c.Layer.PieceLines(sp.focus)
			hit.Lines = hit.Focus
		}
		if sp.symbol != segment.NoSymbol {
			symbol := symbols[sp.symbol-c.Row().FirstSymbol]
			hit.ID, hit.Label, hit.Kind, hit.Lines = symbol.ID, symbol.Label(), symbol.Kind, symbol.Lines
			hit.Focus[1] = min(hit.Focus.Last(), symbol.Lines.Last()) // a piece takes in the blank lines after it
			if sp.named > 0 || sp.exact {
				hit.Focus = record.Span{}
			}
		}
		if sp.line > 0 {
			hit.Focus = record.Span{sp.line, sp.line}
		}
		s.addSpanSignals(hit.Signals, sp)
		hits = append(hits, hit)
	}
	return hits
}

func (s *scores) addSpanSignals(signals record.Signals, sp span) {
	set(signals, record.SignalExact, oneIf(sp.exact))
	set(signals, "span_words", sp.words)
	set(signals, "span_name", sp.name)
	set(signals, "span_vector", sp.meaning)
	set(signals, "span_phrase", sp.phrase)
	set(signals, record.SignalNamed, sp.named)
	set(signals, "span_body", oneIf(sp.isBody()))
	set(signals, "span_type", oneIf(sp.flags&segment.SymbolType != 0))
	set(signals, "span_namesake", oneIf(sp.namesake))
	set(signals, "span_declaration", oneIf(sp.flags&segment.SymbolDeclaration != 0))
	set(signals, "span_test", oneIf(sp.flags&segment.SymbolTest != 0 && s.question.wants&segment.FileTest == 0))
}

const noPiece = ^uint32(0)

func (s *scores) spans(c candidate) []span {
	l, row := c.layer, c.Row()
	spans := make([]span, row.Symbols+1)
	outside := &spans[row.Symbols]
	*outside = span{symbol: segment.NoSymbol, focus: noPiece}
	for i := range row.Symbols {
		symbol := row.FirstSymbol + i
		spans[i] = span{
			symbol: symbol, focus: noPiece, flags: l.SymbolRows()[symbol].Flags,
			words: ratio(l.symbolWords[symbol], c.wordsSymbol), name: l.symbolNames[symbol],
			named: l.named[symbol], exact: l.exact[symbol],
		}
	}
	for number := row.FirstPiece; number < row.FirstPiece+row.Pieces; number++ {
		piece, sp := l.Pieces()[number], outside
		if piece.Symbol != segment.NoSymbol {
			sp = &spans[piece.Symbol-row.FirstSymbol]
		}
		words, meaning := ratio(l.pieceWords[number], c.wordsBest), float32(0)
		if s.useChunks && c.hasChunks {
			meaning = nearness(l.chunkCosines[piece.Chunk], c.cosineBest)
		}
		sp.meaning = max(sp.meaning, meaning)
		if sp == outside {
			sp.words = max(sp.words, words)
		}
		if c.phrase > 0 && l.PieceLines(number).Contains(record.Span{c.phraseLine, c.phraseLine}) {
			sp.phrase, words = c.phrase, words+c.phrase
		}
		if c.line > 0 && l.PieceLines(number).Contains(record.Span{c.line, c.line}) {
			sp.line, sp.named, sp.phrase = c.line, 1, 1 // the surest sign that there is
		}
		if score := words + meaning/2; sp.focus == noPiece || score > sp.focusScore {
			sp.focus, sp.focusScore = number, score
		}
	}
	if outside.focus == noPiece {
		return spans[:row.Symbols]
	}
	return spans
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
