package catalog

// The values that a question holds are found through an index of each column, made when
// it is first needed. It is a sorted list of big-endian 64-bit entries, one for each different
// value: the high 32 bits of its phrase's xxh3 hash, then the rowid of its first row.

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"neuralmind/schema/safefile"
)

const (
	// maxWords is the longest value that is found in a question.
	maxWords   = 24
	entrySize  = 8
	rowBits    = math.MaxUint32
	indexGlob  = "*.values"
	indexNamed = "%s-%016x.values"
)

func wordsOf(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) })
}

// Phrase is a text without its case and punctuation.
func Phrase(text string) string { return strings.Join(wordsOf(text), " ") }

func hashOf(phrase string) uint64 { return xxh3.HashString(phrase) &^ rowBits }

// mentioned returns a column's values whose words are a run of the question's.
func (s *Source) mentioned(ctx context.Context, c *Column, question string) ([]string, error) {
	words := wordsOf(question)
	var phrases []string
	for start := range words {
		for end := start + 1; end <= min(len(words), start+maxWords); end++ {
			phrases = append(phrases, strings.Join(words[start:end], " "))
		}
	}
	if len(phrases) == 0 || c.Broken != nil {
		return nil, nil
	}
	return s.lookUp(ctx, c, phrases)
}

// lookUp returns a column's values that have one of the phrases.
func (s *Source) lookUp(ctx context.Context, c *Column, phrases []string) ([]string, error) {
	index, release, err := s.indexOf(ctx, c)
	if err != nil {
		return nil, err
	}
	defer release()
	rowids, err := search(index, phrases)
	if err != nil || len(rowids) == 0 {
		return nil, err
	}
	list, _ := json.Marshal(rowids) // numbers always can be
	values, err := s.texts(ctx, "SELECT "+c.SQL+" FROM "+c.table.SQL()+" WHERE _rowid_ IN (SELECT value FROM json_each(?)) ORDER BY 1", string(list))
	return slices.DeleteFunc(values, func(value string) bool { return !slices.Contains(phrases, Phrase(value)) }), err
}

// search returns the rows of the entries that have one of the phrases' hashes.
func search(index *io.SectionReader, phrases []string) (rowids []uint64, err error) {
	entry := func(i int) uint64 {
		var raw [entrySize]byte
		if _, failure := index.ReadAt(raw[:], int64(i)*entrySize); failure != nil {
			err = failure
		}
		return binary.BigEndian.Uint64(raw[:])
	}
	entries := int(index.Size() / entrySize)
	for _, phrase := range phrases {
		hash := hashOf(phrase)
		for i := sort.Search(entries, func(i int) bool { return entry(i) >= hash }); i < entries && entry(i)&^rowBits == hash; i++ {
			rowids = append(rowids, entry(i)&rowBits)
		}
	}
	return rowids, err
}

func (s *Source) indexOf(ctx context.Context, c *Column) (index *io.SectionReader, release func() error, err error) {
	path := filepath.Join(s.Folder, fmt.Sprintf(indexNamed, s.Data.Version, xxh3.HashString(c.table.SQL()+c.SQL)))
	if file, err := safefile.Open(path); err == nil {
		size, err := file.Seek(0, io.SeekEnd)
		if err == nil && size > 0 && size%entrySize == 0 {
			return io.NewSectionReader(file, 0, size), file.Close, nil
		}
		file.Close()
	}
	data, err := s.buildIndex(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	s.dropOldIndexes()
	safefile.Write(path, data) // if it cannot be kept, it is made again
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), func() error { return nil }, nil
}

func (s *Source) buildIndex(ctx context.Context, c *Column) (data []byte, err error) {
	rows, err := s.Data.DB.QueryContext(ctx, "SELECT _rowid_, "+c.SQL+" FROM "+c.table.SQL()+" WHERE "+c.SQL+" IS NOT NULL")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var (
		entries []uint64
		rowid   int64
		cell    any
	)
	seen := make(map[uint64]struct{}, c.Profile.Distinct)
	for rows.Next() {
		if err := rows.Scan(&rowid, &cell); err != nil {
			return nil, err
		}
		value, known := Spell(cell), len(seen)
		if seen[xxh3.HashString(value)] = struct{}{}; len(seen) > known {
			entries = append(entries, hashOf(Phrase(value))|uint64(rowid))
		}
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	slices.Sort(entries)
	return binary.Append(nil, binary.BigEndian, entries)
}

func (s *Source) dropOldIndexes() {
	entries, _ := os.ReadDir(s.Folder)
	for _, entry := range entries {
		if isIndex, _ := filepath.Match(indexGlob, entry.Name()); isIndex && !strings.HasPrefix(entry.Name(), s.Data.Version) {
			os.Remove(filepath.Join(s.Folder, entry.Name()))
		}
	}
}
