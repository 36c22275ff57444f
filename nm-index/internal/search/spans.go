package search

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

const (
	// manySpanLines is where a symbol's size reaches 1.
	manySpanLines = 300
	// namedFrames is the weight from which a frame is shown as source: the three innermost.
	namedFrames = 0.5
	noPiece     = ^uint32(0)
)

// span is a symbol of a candidate file, or all the file's lines outside any symbol.
type span struct {
	record.Symbol
	flags segment.SymbolFlags
	// focus is the piece that matches best.
	focus                        uint32
	focusScore                   float32
	words, name, meaning, phrase float32
	named, traced, quoted        float32
	// line is the one that the question points at.
	line int
	// local is set inside a function, and askedType for a type when the question speaks of one.
	exact, local, askedType bool
}

func (sp *span) size() float32 {
	if sp.ID == "" {
		return 0
	}
	return logShare(sp.Lines.Len(), manySpanLines)
}

func (sp *span) evidence() float32 {
	return sp.words + sp.meaning + sp.name/2 + 2*sp.phrase + sp.named + 8*(sp.traced+sp.quoted)
}

// promise is a plain sum that only has to get the right spans into the running.
func (sp *span) promise() float32 {
	return sp.evidence() + sp.size() + (oneIf(sp.askedType)-oneIf(sp.local)-oneIf(sp.Declaration))/2
}

// hits returns a file's most promising spans, and all that have the exact name or are in a trace.
func (s *scores) hits(c candidate, limit int) []record.Hit {
	head, spans := c.Layer.Head(c.Number), s.spans(c)
	slices.SortStableFunc(spans, func(a, b *span) int { return cmp.Compare(b.promise(), a.promise()) })
	if c.exactPath {
		spans = slices.Insert(slices.DeleteFunc(spans, func(sp *span) bool { return sp.ID == "" }), 0, &span{focus: noPiece, exact: true})
	}
	spans = s.inChapter(c, spans)
	for _, p := range c.places {
		c.signals["traced"] = max(c.signals["traced"], round(p.weight))
	}
	set(c.signals, "quoted", c.quoted)
	var hits []record.Hit
	for i, sp := range spans {
		if !sp.exact && sp.traced == 0 && (i >= limit || i > 0 && sp.evidence() == 0) {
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
		if sp.ID != "" {
			hit.ID, hit.Label, hit.Kind, hit.Lines = sp.ID, sp.Label(), sp.Kind, sp.Lines
			hit.Focus[1] = min(hit.Focus.Last(), sp.Lines.Last()) // a piece takes in the blank lines after it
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

func (s *scores) addSpanSignals(signals record.Signals, sp *span) {
	set(signals, record.SignalExact, oneIf(sp.exact))
	set(signals, "span_words", sp.words)
	set(signals, "span_name", sp.name)
	set(signals, "span_vector", sp.meaning)
	set(signals, "span_phrase", sp.phrase)
	set(signals, "span_traced", sp.traced)
	set(signals, "span_quoted", sp.quoted)
	set(signals, record.SignalNamed, max(sp.named, oneIf(sp.traced >= namedFrames)))
	set(signals, "span_declaration", oneIf(sp.Declaration))
	set(signals, "span_test", oneIf(sp.flags&segment.SymbolTest != 0 && s.question.wants&segment.FileTest == 0))
	set(signals, "span_size", sp.size())
	set(signals, "span_outer", oneIf(sp.ID != "" && !sp.local))
	set(signals, "span_type", oneIf(sp.askedType))
}

// spans returns a span for each symbol, and then one for the other lines if there are any.
func (s *scores) spans(c candidate) []*span {
	l, first := c.layer, c.Row().FirstSymbol
	symbols := c.Layer.Symbols(c.Number)
	callable := map[string]bool{}
	asksForType := slices.ContainsFunc(s.question.identifiers, isTypeWord)
	all, spans := make([]span, len(symbols)), make([]*span, len(symbols), len(symbols)+1)
	for i, symbol := range symbols {
		row := first + uint32(i)
		callable[symbol.ID] = symbol.Kind.IsCallable()
		all[i], spans[i] = span{
			Symbol: symbol, focus: noPiece, flags: l.SymbolRows()[row].Flags,
			words: ratio(c.detail.symbolWords[i], c.wordsSymbol), name: ratio(c.detail.symbolNames[i], c.name),
			named: l.named[row], exact: l.exact[row], local: callable[symbol.Parent], askedType: asksForType && symbol.Kind.IsType(),
		}, &all[i]
	}
	outside := &span{focus: noPiece}
	for number := c.Row().FirstPiece; number < c.Row().FirstPiece+c.Row().Pieces; number++ {
		if symbol := l.Pieces()[number].Symbol; symbol == segment.NoSymbol {
			s.addPiece(c, outside, number)
		} else {
			s.addPiece(c, spans[symbol-first], number)
		}
	}
	if outside.focus != noPiece {
		spans = append(spans, outside)
	}
	return spans
}

func isTypeWord(word string) bool {
	return slices.Contains([]string{"class", "type", "struct", "object", "interface", "trait", "protocol", "enum"}, word)
}

// addPiece gives a span the evidence of some of its lines.
func (s *scores) addPiece(c candidate, sp *span, number uint32) {
	l, lines := c.layer, c.layer.PieceLines(number)
	holds := func(line int) bool { return lines.Contains(record.Span{line, line}) }
	words, meaning := ratio(c.detail.pieceWords[number-c.Row().FirstPiece], c.wordsBest), float32(0)
	if chunk := l.Pieces()[number].Chunk; s.useChunks && c.hasChunks {
		meaning = nearness(l.chunkCosines[chunk], c.cosineBest)
	}
	sp.meaning = max(sp.meaning, meaning)
	if sp.ID == "" {
		sp.words = max(sp.words, words)
	}
	if c.phrase > 0 && holds(c.phraseLine) {
		sp.phrase, words = c.phrase, words+c.phrase
	}
	score := words + meaning/2
	if c.quoted > 0 && holds(c.quoteLine) {
		sp.quoted, sp.line, sp.focus = c.quoted, cmp.Or(sp.line, c.quoteLine), number
	}
	for _, p := range c.places {
		if p.weight > sp.traced && holds(p.line) {
			sp.traced, sp.line, sp.focus = p.weight, p.line, number
		}
	}
	if sp.focus == noPiece || score > sp.focusScore && sp.line == 0 {
		sp.focus, sp.focusScore = number, score
	}
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
