// Package codec is a compact binary encoding for disposable state. A type
// describes its layout once, in a function that serves for writing and reading.
package codec

import (
	"encoding/binary"
	"errors"
)

// ErrMalformed means that the bytes do not have the expected layout.
var ErrMalformed = errors.New("malformed data")

// Codec writes values, or reads them back in the same order.
type Codec struct {
	data []byte
	// text is a copy of data's end, made for the first string that is read. All strings share it.
	text    string
	reading bool
	failed  bool
}

// Encode returns the bytes of the values that layout visits.
func Encode(layout func(*Codec)) []byte { return Append(nil, layout) }

// Append adds those bytes to data.
func Append(data []byte, layout func(*Codec)) []byte {
	c := Codec{data: data}
	layout(&c)
	return c.data
}

// Decode fills the values that layout visits. Byte slices share data's memory.
func Decode(data []byte, layout func(*Codec)) error {
	c := Codec{data: data, reading: true}
	layout(&c)
	if c.failed || len(c.data) > 0 {
		return ErrMalformed
	}
	return nil
}

// Int visits a number, which is short when it is small and not negative.
func (c *Codec) Int(value *int) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*value))
		return
	}
	number, size := binary.Uvarint(c.data)
	if size <= 0 {
		c.failed, c.data = true, nil
		return
	}
	*value, c.data = int(number), c.data[size:]
}

// Bool visits a flag.
func (c *Codec) Bool(value *bool) {
	number := 0
	if *value {
		number = 1
	}
	c.Int(&number)
	*value = number != 0
}

// Hash visits a number whose 64 bits are all in use.
func (c *Codec) Hash(value *uint64) {
	if !c.reading {
		c.data = binary.LittleEndian.AppendUint64(c.data, *value)
	} else if data := c.take(8); data != nil {
		*value = binary.LittleEndian.Uint64(data)
	}
}

// Bytes visits a run of bytes.
func (c *Codec) Bytes(value *[]byte) {
	size := len(*value)
	if c.Int(&size); c.reading {
		*value = c.take(size)
	} else {
		c.data = append(c.data, *value...)
	}
}

// String visits a text.
func (c *Codec) String(value *string) {
	size := len(*value)
	if c.Int(&size); c.reading {
		*value = c.takeText(size)
	} else {
		c.data = append(c.data, *value...)
	}
}

// Slice visits a list, each of whose items takes at least one byte.
func Slice[T any](c *Codec, items *[]T, layout func(*T, *Codec)) {
	count := len(*items)
	if c.Int(&count); c.reading && count != 0 {
		if !c.holds(count) {
			return
		}
		*items = make([]T, count)
	}
	for i := range *items {
		layout(&(*items)[i], c)
	}
}

func (c *Codec) take(size int) (data []byte) {
	if c.holds(size) {
		data, c.data = c.data[:size:size], c.data[size:]
	}
	return data
}

func (c *Codec) takeText(size int) string {
	if c.text == "" {
		c.text = string(c.data)
	}
	rest := c.text[len(c.text)-len(c.data):]
	return rest[:len(c.take(size))]
}

func (c *Codec) holds(size int) bool {
	c.failed = c.failed || size < 0 || size > len(c.data)
	return !c.failed
}
