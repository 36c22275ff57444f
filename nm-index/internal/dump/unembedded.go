package dump

import (
	"cmp"
	"math"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// theCard stands for a file's card where a chunk's number is expected.
const theCard = -1

// text is a card or a chunk, which is read only when its turn comes.
type text struct {
	file  store.File
	chunk int
}

func (t text) key() uint64 {
	if t.chunk == theCard {
		return t.file.Row().CardKey
	}
	return t.file.Chunks()[t.chunk].Key
}

// read returns the text's record, with its vector if lender has one.
func (t text) read(lender *vectors.Store) record.Record {
	embedding := record.Embedding{Embed: true}
	if v, ok := lender.Find(t.key()); ok {
		embedding.Model, embedding.Vector = lender.Model, make([]float32, v.Width())
		v.AddTo(embedding.Vector)
	}
	if t.chunk == theCard {
		card := t.file.Layer.Card(t.file.Number)
		card.Embedding = embedding
		return card
	}
	chunk := t.file.Layer.Chunk(t.file.Row().FirstChunk + uint32(t.chunk))
	chunk.Embedding = embedding
	return chunk
}

// queue holds the texts that are to get a vector, in order.
type queue struct {
	stored *vectors.Store
	texts  []text
	queued map[uint64]bool
	// room is how many more the budget allows.
	room int
}

// unembedded emits what lacks a vector, in the order that helps search soonest.
func (c *command) unembedded(snapshot *store.Snapshot, pipe *stream.Pipe) error {
	lender := new(vectors.Store)
	if c.VectorsFrom != "" {
		other, err := project.Find(c.VectorsFrom)
		if err != nil {
			return err
		}
		lender = vectors.Open(other, cmp.Or(c.Model, vectors.CurrentModel(other)))
		defer lender.Close()
	}
	q := queue{stored: openVectors(snapshot, c.Model), queued: map[uint64]bool{0: true}, room: math.MaxInt}
	defer q.stored.Close()
	if c.Budget > 0 {
		q.room = c.Budget - coverage(snapshot, q.stored).Embedded
	}
	q.fill(snapshot)
	pipe.Emit(record.Progress{Task: record.TaskVectors, Total: len(q.texts)})
	for _, t := range q.texts {
		pipe.Emit(t.read(lender))
	}
	return nil
}

// fill goes wide before it goes deep, and reaches other people's code last.
func (q *queue) fill(snapshot *store.Snapshot) {
	files := prospects(snapshot)
	for _, file := range justEdited(snapshot.Project, files) {
		for chunk := theCard; chunk < len(file.Chunks()); chunk++ {
			q.add(text{file.File, chunk})
		}
	}
	if q.room <= 0 {
		return
	}
	sortByUse(snapshot, files)
	var code, aside, foreign []*prospect
	for _, file := range files {
		switch flags := file.Row().Flags; {
		case flags == 0:
			code = append(code, file)
		case flags&(segment.FileVendored|segment.FileGenerated) == 0:
			aside = append(aside, file)
		default:
			foreign = append(foreign, file)
		}
	}
	q.addCards(code)
	q.addCards(aside)
	q.addChunks(code)
	q.addChunks(aside)
	q.addCards(foreign)
	q.addChunks(foreign)
}

func (q *queue) add(t text) {
	if !q.stored.Has(t.key()) && !q.queued[t.key()] {
		q.texts, q.queued[t.key()] = append(q.texts, t), true
		q.room--
	}
}

func (q *queue) addCards(files []*prospect) {
	for _, file := range files {
		if q.room > 0 {
			q.add(text{file.File, theCard})
		}
	}
}

// addChunks takes one chunk from every file, and then in each round as many as the file's weight.
func (q *queue) addChunks(files []*prospect) {
	files = slices.Clone(files)
	for round := 0; len(files) > 0 && q.room > 0; round++ {
		for _, file := range files {
			share := file.weight
			if round == 0 {
				share = 1
			}
			for range min(share, file.chunksLeft()) {
				if q.room > 0 {
					q.add(text{file.File, file.nextChunk()})
				}
			}
		}
		files = slices.DeleteFunc(files, func(file *prospect) bool { return file.chunksLeft() == 0 })
	}
}
