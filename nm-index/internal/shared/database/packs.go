package database

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"neuralmind/nm-index/internal/pack"
)

// pagesAtOnce keeps an exchange to 2 MiB, which a slow line carries within the timeout.
const pagesAtOnce = 32

// Tail is what it takes to open a pack.
type Tail struct {
	Size  int64
	Bytes []byte
}

// PackName is the name that a pack with these bytes has.
func PackName(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// IsPackName reports whether name could come from [PackName].
func IsPackName(name string) bool {
	sum, err := hex.DecodeString(name)
	return err == nil && len(sum) == sha256.Size
}

// Tails returns the tails of those packs that exist.
func (db *DB) Tails(names []string) (map[string]Tail, error) {
	var name string
	var tail Tail
	tails := map[string]Tail{}
	return tails, db.each("SELECT name, size, tail FROM neuralmind.packs WHERE name = ANY($1)", []any{names},
		[]any{&name, &tail.Size, &tail.Bytes}, func() { tails[name] = tail })
}

// Fill fetches pages of a pack. One that is missing stays as it was, and fails its check.
func (db *DB) Fill(name string, pages []pack.Page) error {
	for batch := range slices.Chunk(pages, pagesAtOnce) {
		numbers := make([]int, len(batch))
		for i, page := range batch {
			numbers[i] = page.Number
		}
		var number int
		var content []byte
		err := db.each("SELECT number, content FROM neuralmind.pages WHERE pack = $1 AND number = ANY($2)", []any{name, numbers},
			[]any{&number, &content}, func() {
				if i := slices.Index(numbers, number); i >= 0 {
					copy(batch[i].Content, content)
				}
			})
		if err != nil {
			return err
		}
	}
	return nil
}

// Digests returns what [DB.AddPack] was given.
func (db *DB) Digests(name string) (digests []byte, err error) {
	err = db.each("SELECT digests FROM neuralmind.packs WHERE name = $1", []any{name}, []any{&digests}, func() {})
	return digests, err
}

// AddPack stores a pack unless it is there, or, to repair it, even so.
func (db *DB) AddPack(file *pack.File, digests []byte, vectorKeys []uint64, repair bool) (name string, added bool, err error) {
	name = PackName(file.Bytes())
	if repair {
		if err := db.exec("DELETE FROM neuralmind.packs WHERE name = $1", name); err != nil {
			return "", false, err
		}
	}
	pages, tail := file.Split()
	rows, err := db.count("INSERT INTO neuralmind.packs VALUES ($1, $2, $3, coalesce($4, ''::bytea), $5) ON CONFLICT DO NOTHING",
		name, file.Size(), tail, digests, signed(vectorKeys))
	for first := 0; err == nil && rows > 0 && first < len(pages); first += pagesAtOnce {
		err = db.exec(`INSERT INTO neuralmind.pages SELECT $1, $2 + place - 1, content FROM unnest($3::bytea[]) WITH ORDINALITY AS given (content, place)`,
			name, first, pages[first:min(first+pagesAtOnce, len(pages))])
	}
	return name, rows > 0, err
}

// signed gives keys the type that PostgreSQL has for 64 bits.
func signed(keys []uint64) []int64 {
	numbers := make([]int64, len(keys))
	for i, key := range keys {
		numbers[i] = int64(key)
	}
	return numbers
}
