package transcript

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// A chunk, the unit of ranking, ends with its turn or at one of these sizes.
const (
	chunkLines = 12
	chunkBytes = 800
)

// The sizes of an index's entries.
const chunkSize, termSize = 12, 8

var little = binary.LittleEndian

// index finds the chunks that hold a term. It starts with the numbers of chunks and of terms, in
// four bytes each. Then come an entry for each chunk (first line, 4 bytes; terms, 2; lines, 1;
// whether it is speech, 1; hash of its text, 4), an entry for each term, sorted (hash, 4; offset of
// its postings, 4), and the postings. Those are varints: twice the step to the next chunk, plus one
// if the term's count in it is not 1 and follows.
type index struct{ chunks, terms, postings []byte }

type chunk struct {
	line, lines, terms int
	speech             bool
	hash               uint32
}

func parseIndex(data []byte) index {
	chunks, terms, data := chunkSize*little.Uint32(data), termSize*little.Uint32(data[4:]), data[8:]
	return index{data[:chunks], data[chunks : chunks+terms], data[chunks+terms:]}
}

func (x index) size() int { return len(x.chunks) / chunkSize }

func (x index) chunk(i int) chunk {
	entry := x.chunks[i*chunkSize:]
	return chunk{line: int(little.Uint32(entry)), terms: int(little.Uint16(entry[4:])), lines: int(entry[6]), speech: entry[7] == 1, hash: little.Uint32(entry[8:])}
}

// holding yields the chunks that hold a term, and how often.
func (x index) holding(term uint32) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		count := len(x.terms) / termSize
		i := sort.Search(count, func(i int) bool { return little.Uint32(x.terms[i*termSize:]) >= term })
		if i == count || little.Uint32(x.terms[i*termSize:]) != term {
			return
		}
		list := x.postings
		if i+1 < count {
			list = list[:little.Uint32(x.terms[(i+1)*termSize+4:])]
		}
		for at, list := 0, list[little.Uint32(x.terms[i*termSize+4:]):]; len(list) > 0; {
			step, size := binary.Uvarint(list)
			times := uint64(1)
			if list = list[size:]; step%2 == 1 {
				times, size = binary.Uvarint(list)
				list = list[size:]
			}
			if at += int(step / 2); !yield(at, int(times)) {
				return
			}
		}
	}
}

// vocabulary remembers the hashed terms of identifiers, since stemming is slow.
type vocabulary map[string][]uint32

func (v vocabulary) terms(text string) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for identifier := range words.Identifiers(text) {
			hashes, known := v[identifier]
			if !known {
				for _, term := range words.Terms(identifier) {
					hashes = append(hashes, crc32.ChecksumIEEE([]byte(term)))
				}
				v[strings.Clone(identifier)] = hashes
			}
			for _, hash := range hashes {
				if !yield(hash) {
					return
				}
			}
		}
	}
}

// indexer makes an [index].
type indexer struct {
	vocabulary vocabulary
	chunks     []byte
	postings   map[uint32]*postings
	// counts is scratch space for one chunk.
	counts map[uint32]int
}

type postings struct {
	last int
	data []byte
}

func newIndexer() *indexer {
	return &indexer{vocabulary: vocabulary{}, postings: map[uint32]*postings{}, counts: map[uint32]int{}}
}

func (x *indexer) add(turn record.Turn, lines []string) {
	for start, end := 0, 0; start < len(lines); start = end {
		for size := 0; end < len(lines) && end-start < chunkLines && size < chunkBytes; end++ {
			size += len(lines[end])
		}
		x.addChunk(turn.Line+start, lines[start:end], isSpeech(turn.Role))
	}
}

func (x *indexer) addChunk(first int, lines []string, speech bool) {
	clear(x.counts)
	text, number, total := strings.Join(lines, ""), len(x.chunks)/chunkSize, uint16(0)
	for term := range x.vocabulary.terms(text) {
		x.counts[term]++
		total++
	}
	for term, times := range x.counts {
		list := x.postings[term]
		if list == nil {
			list = new(postings)
			x.postings[term] = list
		}
		if step := 2 * uint64(number-list.last); times == 1 {
			list.data = binary.AppendUvarint(list.data, step)
		} else {
			list.data = binary.AppendUvarint(binary.AppendUvarint(list.data, step+1), uint64(times))
		}
		list.last = number
	}
	var flag byte
	if speech {
		flag = 1
	}
	x.chunks = append(little.AppendUint16(little.AppendUint32(x.chunks, uint32(first)), total), byte(len(lines)), flag)
	x.chunks = little.AppendUint32(x.chunks, crc32.ChecksumIEEE([]byte(text)))
}

func (x *indexer) encode() []byte {
	data := little.AppendUint32(little.AppendUint32(nil, uint32(len(x.chunks)/chunkSize)), uint32(len(x.postings)))
	data = append(data, x.chunks...)
	var lists []byte
	for _, term := range slices.Sorted(maps.Keys(x.postings)) {
		data = little.AppendUint32(little.AppendUint32(data, term), uint32(len(lists)))
		lists = append(lists, x.postings[term].data...)
	}
	return append(data, lists...)
}

// indexes returns a transcript's indexes. If another splitter made one, all its words are split again.
func (k *kept) indexes() (all []index, err error) {
	if slices.ContainsFunc(k.Saves, func(s save) bool { return s.Words != words.Version }) {
		fresh := newIndexer()
		err := k.turns(1, func(turn record.Turn) bool { fresh.add(turn, split(turn.Text)); return true })
		return []index{parseIndex(fresh.encode())}, err
	}
	for _, s := range k.Saves {
		data, err := k.read(s.Index)
		if err != nil {
			return nil, err
		}
		all = append(all, parseIndex(data))
	}
	return all, nil
}
