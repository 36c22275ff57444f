package note

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

// Notes are indexed in blocks of consecutive numbers, because SQLite is slow for
// each row and quick for each byte. A note's slot is its place in its block.
//
//	note_postings  key: term<<blockBits | block; for each note, a 16-bit slot and an 8-bit count
//	note_blocks    traits: a [traits] for each slot; signs: for each slot, a bit for each dimension
//
// Numbers are little-endian. Blobs end after their last slot in use.
const (
	blockSize   = 2048
	blockBits   = 20
	postingSize = 3
	maxCount    = 255
)

// block is the changes to one block that are not yet written.
type block struct {
	number        int
	traits, signs []byte
	// fresh means that no posting of the block is stored.
	fresh bool
	// touched holds the terms whose postings changed, with those to add.
	touched map[term][]byte
	// dropped holds the slots whose stored postings go.
	dropped [blockSize]bool
}

// open returns the block and slot of a note.
func (e *editor) open(number int) (b *block, slot int, err error) {
	if e.block == nil || e.block.number != number/blockSize {
		if err := e.flush(); err != nil {
			return nil, 0, err
		}
		b = &block{number: number / blockSize, touched: map[term][]byte{}}
		err = e.tx.QueryRow("SELECT traits, signs FROM note_blocks WHERE block = ?", b.number).Scan(&b.traits, &b.signs)
		if b.fresh = errors.Is(err, sql.ErrNoRows); err != nil && !b.fresh {
			return nil, 0, err
		}
		e.block = b
	}
	return e.block, number % blockSize, nil
}

// cell returns a slot's part of a blob, which grows if need be.
func cell(blob *[]byte, slot, size int) []byte {
	*blob = append(*blob, make([]byte, max(0, (slot+1)*size-len(*blob)))...)
	return (*blob)[slot*size:][:size]
}

func (e *editor) index(r row) error {
	b, slot, err := e.open(r.number)
	if err != nil {
		return err
	}
	counts, length := e.vocabulary.count(r)
	for t, count := range counts {
		b.touched[t] = append(binary.LittleEndian.AppendUint16(b.touched[t], uint16(slot)), byte(min(count, maxCount)))
	}
	traits(cell(&b.traits, slot, traitsSize)).describe(r, length)
	return nil
}

// unindex removes a note that was written before the editor began.
func (e *editor) unindex(r row, vectorToo bool) error {
	b, slot, err := e.open(r.number)
	if err != nil {
		return err
	}
	counts, _ := e.vocabulary.count(r)
	for t := range counts {
		b.touched[t] = slices.Clip(b.touched[t])
	}
	b.dropped[slot] = true
	t := traits(cell(&b.traits, slot, traitsSize))
	if !vectorToo {
		return nil
	}
	if t.has(embedded) {
		clear(cell(&b.signs, slot, signsSize))
	}
	clear(t)
	_, err = e.exec("DELETE FROM note_vectors WHERE note = ?", r.number)
	return err
}

func (e *editor) flush() (err error) {
	b := e.block
	if e.block = nil; b == nil {
		return nil
	}
	for _, t := range slices.Sorted(maps.Keys(b.touched)) {
		if err := e.flushTerm(b, t); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(b.traits, func(c byte) bool { return c != 0 }) {
		_, err = e.exec("INSERT OR REPLACE INTO note_blocks (block, traits, signs) VALUES (?, ?, coalesce(?, x''))", b.number, b.traits, b.signs)
	} else {
		_, err = e.exec("DELETE FROM note_blocks WHERE block = ?", b.number)
	}
	return err
}

func (e *editor) flushTerm(b *block, t term) (err error) {
	key := t.key(b.number)
	var stored, kept []byte
	if !b.fresh {
		if err := e.tx.QueryRow("SELECT postings FROM note_postings WHERE key = ?", key).Scan(&stored); err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
	}
	for posting := range slices.Chunk(stored, postingSize) {
		if !b.dropped[slotOf(posting)] {
			kept = append(kept, posting...)
		}
	}
	if kept = append(kept, b.touched[t]...); len(kept) == 0 {
		_, err = e.exec("DELETE FROM note_postings WHERE key = ?", key)
	} else {
		_, err = e.exec("INSERT OR REPLACE INTO note_postings (key, postings) VALUES (?, ?)", key, kept)
	}
	return err
}

func slotOf(posting []byte) int { return int(binary.LittleEndian.Uint16(posting)) % blockSize }

// eachBlock visits one column of every block. The bytes last only for the visit.
func (s Store) eachBlock(column string, visit func(first int, blob []byte)) error {
	return s.eachBlob("SELECT block, "+column+" FROM note_blocks", func(block int64, blob []byte) { visit(int(block)*blockSize, blob) })
}

// posting says how often a note holds a term.
type posting struct{ number, count int32 }

// postings appends those of a term to a list.
func (s Store) postings(t term, list []posting) ([]posting, error) {
	err := s.eachBlob("SELECT key, postings FROM note_postings WHERE key >= ? AND key < ?", func(key int64, blob []byte) {
		first := int(key-t.key(0)) * blockSize
		for encoded := range slices.Chunk(blob, postingSize) {
			list = append(list, posting{int32(first + slotOf(encoded)), int32(encoded[2])})
		}
	}, t.key(0), (t + 1).key(0))
	return list, err
}

func (s Store) eachBlob(query string, visit func(key int64, blob []byte), args ...any) error {
	rows, err := s.tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var key int64
		var blob sql.RawBytes
		if err := rows.Scan(&key, &blob); err != nil {
			return err
		}
		visit(key, blob)
	}
	return rows.Err()
}
