package segment

import (
	"encoding/binary"

	"neuralmind/nm-index/internal/pack"
)

func appendInt(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendStrings(dst []byte, texts ...string) []byte {
	for _, text := range texts {
		dst = append(appendInt(dst, len(text)), text...)
	}
	return dst
}

// appendAfter writes text as the length of what it shares with previous, and the rest.
func appendAfter(dst []byte, previous, text string) []byte {
	shared := 0
	for shared < min(len(previous), len(text)) && previous[shared] == text[shared] {
		shared++
	}
	return appendStrings(appendInt(dst, shared), text[shared:])
}

// cursor reads what the functions above wrote.
type cursor []byte

func (c *cursor) int() int {
	n, size := binary.Uvarint(*c)
	if size <= 0 {
		pack.Fail("a number is cut short")
	}
	*c = (*c)[size:]
	return int(n)
}

func (c *cursor) bytes() []byte {
	n := c.int()
	if n < 0 || n > len(*c) {
		pack.Fail("a string is cut short")
	}
	data := (*c)[:n]
	*c = (*c)[n:]
	return data
}

func (c *cursor) string() string { return string(c.bytes()) }

func (c *cursor) after(previous string) string {
	shared := c.int()
	if shared < 0 || shared > len(previous) {
		pack.Fail("a string shares more than there is")
	}
	if rest := c.bytes(); len(rest) > 0 {
		return previous[:shared] + string(rest)
	}
	return previous[:shared]
}
