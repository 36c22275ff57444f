package database

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/vectors"
)

const vectorsAtOnce = 1000

// Model is a row of the table of models. Its zero value has no vectors.
type Model struct {
	ID    int32
	Name  string
	Width int
}

// FindModel returns the model of that name. Among several widths, it prefers the given row.
func (db *DB) FindModel(name string, preferred int32) (Model, error) {
	m := Model{Name: name}
	err := db.each("SELECT id, width FROM neuralmind.models WHERE name = $1 ORDER BY id = $2 DESC, id DESC LIMIT 1",
		[]any{name, preferred}, []any{&m.ID, &m.Width}, func() {})
	return m, err
}

// AddModel returns a model's row, which it makes if need be.
func (db *DB) AddModel(name string, width int) (Model, error) {
	m, args := Model{Name: name, Width: width}, []any{name, width}
	err := db.exec("INSERT INTO neuralmind.models (name, width) VALUES ($1, $2) ON CONFLICT DO NOTHING", args...)
	if err == nil {
		err = db.row("SELECT id FROM neuralmind.models WHERE name = $1 AND width = $2", args, &m.ID)
	}
	return m, err
}

// ofPacks is model $1's vectors for the packs $2. Callers take the result as one
// string of bytes, which costs far less than a row for each.
const ofPacks = ` FROM neuralmind.packs, unnest(vector_keys) AS wanted, neuralmind.vectors WHERE name = ANY($2) AND model = $1 AND key = wanted`

// Keys returns the keys of the vectors that the packs ask for and have.
func (db *DB) Keys(m Model, packs []string) (map[uint64]bool, error) {
	var data []byte
	err := db.row("SELECT string_agg(int8send(key), '')"+ofPacks, []any{m.ID, packs}, &data)
	keys := make(map[uint64]bool, len(data)/8)
	for ; len(data) >= 8; data = data[8:] {
		keys[binary.BigEndian.Uint64(data)] = true
	}
	return keys, err
}

// Cosines compares a query with those vectors. The products are whole numbers,
// and are scaled here, so that they round as a local index's do.
func (db *DB) Cosines(m Model, packs []string, query vectors.Vector) (map[uint64]float32, error) {
	const rowSize = 16
	values, queryScale := query.Numbers()
	var data []byte
	err := db.row(`SELECT string_agg(int8send(key) || float4send(inner_product(embedding, (SELECT $3::text::halfvec))::real) || float4send(scale), '')`+ofPacks,
		[]any{m.ID, packs, spell(values)}, &data)
	cosines := make(map[uint64]float32, len(data)/rowSize)
	for ; len(data) >= rowSize; data = data[rowSize:] {
		product, scale := math.Float32frombits(binary.BigEndian.Uint32(data[8:])), math.Float32frombits(binary.BigEndian.Uint32(data[12:]))
		if !isScale(scale) {
			return nil, errBadVector
		}
		cosines[binary.BigEndian.Uint64(data)] = product * queryScale * scale
	}
	return cosines, err
}

var errBadVector = fmt.Errorf("%w (a vector is not as it was written)", pack.ErrDamaged)

// isScale is false for NaN too. Whole numbers never need stretching to reach unit length.
func isScale(scale float32) bool { return 0 <= scale && scale <= 1 }

// Vectors calls use with those of the keys' vectors that exist.
func (db *DB) Vectors(m Model, keys []uint64, use func(uint64, vectors.Vector)) error {
	var key int64
	var scale float32
	var data []byte
	for batch := range slices.Chunk(keys, vectorsAtOnce) {
		sound := true
		err := db.each("SELECT key, scale, halfvec_send(embedding) FROM neuralmind.vectors WHERE model = $1 AND key = ANY($2)",
			[]any{m.ID, signed(batch)}, []any{&key, &scale, &data}, func() {
				values, ok := wholeNumbers(data)
				v, fits := vectors.Restore(m.Name, values, scale)
				if sound = sound && ok && fits && len(values) == m.Width && isScale(scale); sound {
					use(uint64(key), v)
				}
			})
		if err != nil {
			return err
		}
		if !sound {
			return errBadVector
		}
	}
	return nil
}

// wholeNumbers decodes a halfvec as it is sent: four bytes, then big-endian IEEE 754 halves.
func wholeNumbers(data []byte) (values []int8, ok bool) {
	const header, bias, fractionBits = 4, 15, 10
	values = make([]int8, max(0, len(data)-header)/2)
	for i := range values {
		half := binary.BigEndian.Uint16(data[header+2*i:])
		if half<<1 == 0 {
			continue
		}
		exponent := int(half>>fractionBits&31) - bias
		if exponent < 0 || exponent > 6 {
			return nil, false
		}
		if values[i] = int8((1<<fractionBits | half&(1<<fractionBits-1)) >> (fractionBits - exponent)); half>>15 == 1 {
			values[i] = -values[i]
		}
	}
	return values, true
}

func spell(values []int8) string {
	text := make([]byte, 0, 4*len(values)+2)
	separator := byte('[')
	for _, value := range values {
		text, separator = strconv.AppendInt(append(text, separator), int64(value), 10), ','
	}
	return string(append(text, ']'))
}

// AddVectors copies the vectors with the given keys from a store that has them, and counts
// those that were new. Keys are to be sorted, so that two publishers cannot deadlock.
func (db *DB) AddVectors(m Model, from *vectors.Store, keys []uint64, repair bool) (added int, err error) {
	onConflict := "DO NOTHING"
	if repair {
		onConflict = "DO UPDATE SET scale = excluded.scale, embedding = excluded.embedding"
	}
	for batch := range slices.Chunk(keys, vectorsAtOnce) {
		texts, scales := make([]string, len(batch)), make([]float32, len(batch))
		for i, key := range batch {
			v, _ := from.Find(key)
			values, scale := v.Stored(m.Name).Numbers()
			texts[i], scales[i] = spell(values), scale
		}
		rows, err := db.count(`INSERT INTO neuralmind.vectors SELECT key, $1, scale, text::halfvec
			FROM unnest($2::bigint[], $3::real[], $4::text[]) AS given (key, scale, text) ON CONFLICT (model, key) `+onConflict, m.ID, signed(batch), scales, texts)
		if err != nil {
			return 0, err
		}
		added += rows
	}
	return added, nil
}
