package secrets

import (
	"math"
	"slices"
	"strings"
)

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
func isLower(b byte) bool { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }
func isAlnum(b byte) bool { return isLower(b) || isUpper(b) || isDigit(b) }

func isKeyByte(b byte) bool { return isAlnum(b) || b == '_' || b == '-' || b == '+' || b == '/' }

// containsAny takes its parts separated by spaces.
func containsAny(text, parts string) bool {
	return slices.ContainsFunc(strings.Fields(parts), func(part string) bool { return strings.Contains(text, part) })
}

// entropy is Shannon's, in bits per byte.
func entropy(text string) (bits float64) {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	for _, n := range counts {
		if share := float64(n) / float64(len(text)); n > 0 {
			bits -= share * math.Log2(share)
		}
	}
	return bits
}

// isRandom tells generated text from names, by how often it changes between
// digits and letters, or from small letters to capitals.
func isRandom(text string) bool {
	changes := 0
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		if isAlnum(a) && isAlnum(b) && isDigit(a) != isDigit(b) || isLower(a) && isUpper(b) && (i+2 >= len(text) || !isLower(text[i+1]) || !isLower(text[i+2])) {
			changes++
		}
	}
	return changes >= 3 && changes*10 >= len(text)
}

// isPlaceholder recognises a value that says of itself that it is not real.
// Its words are too long, or too set apart, to turn up in a key by chance.
func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	return containsAny(lower, "example placeholder changeme redacted xxxxxx your_ your- _here ${ {{ ... …")
}

// isMadeUp recognises a value that a person typed to stand for a key.
func isMadeUp(value string) bool {
	lower := strings.ToLower(value)
	const longestRun = 6
	run := 1
	for i := 1; i < len(lower) && run < longestRun; i++ {
		if run++; lower[i] != lower[i-1]+1 {
			run = 1
		}
	}
	return run == longestRun || entropy(value) < 3 || len(value) < 100 && containsAny(lower, "fake dummy sample secret passw foobar deadbeef _test_ aaaaaa 000000")
}
