package segment

import (
	"encoding/binary"
	"strings"

	"neuralmind/nm-index/internal/pack"
)

func appendInt(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendStep(dst []byte, n int) []byte { return binary.AppendVarint(dst, int64(n)) }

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

// appendAround writes text without the last word in it: its start as by appendAfter,
// then 0 if it lacks the word, or else its end, with a length that is one too long.
func appendAround(dst []byte, previousStart, text, word string) (_ []byte, start string) {
	at := strings.LastIndex(text, word)
	if at < 0 {
		return appendInt(appendAfter(dst, previousStart, text), 0), text
	}
	start, end := text[:at], text[at+len(word):]
	return append(appendInt(appendAfter(dst, previousStart, start), len(end)+1), end...), start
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

func (c *cursor) step() int {
	n := uint(c.int())
	return int(n>>1) ^ -int(n&1)
}

func (c *cursor) bytes() []byte { return c.take(c.int()) }

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(*c) {
		pack.Fail("a string is cut short")
	}
	data := (*c)[:n]
	*c = (*c)[n:]
	return data
}

func (c *cursor) string() string { return string(c.bytes()) }

// shared reads how much a string has in common with one of the given length.
func (c *cursor) shared(length int) int {
	shared := c.int()
	if shared < 0 || shared > length {
		pack.Fail("a string shares more than there is")
	}
	return shared
}

func (c *cursor) after(previous string) string {
	shared := previous[:c.shared(len(previous))]
	return shared + string(c.bytes())
}

func (c *cursor) around(previousStart, word string) (text, start string) {
	shared := previousStart[:c.shared(len(previousStart))]
	rest, endSize := c.bytes(), c.int()
	if endSize == 0 {
		text = shared + string(rest)
	} else {
		text = shared + string(rest) + word + string(c.take(endSize-1))
	}
	return text, text[:len(shared)+len(rest)]
}
