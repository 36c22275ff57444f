// Package tokens estimates how much of a model's context a text takes.
//
// Tokenisers cut text where the class of character changes, so a run of one
// class costs much to open and little to continue. The costs are a least-squares
// fit to o200k_base, on code and prose in many languages.
package tokens

// PerToken is the weight of one token.
const PerToken = 4

type class uint8

const (
	start class = iota // before the first character
	lower
	upper
	digit
	space
	newline
	mark   // ASCII punctuation
	letter // of an alphabet other than ASCII
	wide   // Chinese, Japanese and Korean
	symbol
)

// costs are in hundredths of a token.
var costs = [...]struct{ each, opening int }{
	lower:   {6, 60},
	upper:   {4, 77},
	digit:   {13, 158},
	space:   {4, 80},
	newline: {2, 163},
	mark:    {24, 48},
	letter:  {6, 133},
	wide:    {69, 0},
	symbol:  {147, 0},
}

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case r == ' ' || r == '\t':
		return space
	case 'A' <= r && r <= 'Z':
		return upper
	case '0' <= r && r <= '9':
		return digit
	case r == '\n':
		return newline
	case r < 0x80:
		return mark
	case r < 0x2000:
		return letter
	case 0x2e80 <= r && r <= 0xffef:
		return wide
	}
	return symbol
}

// opens reports whether a character of class c starts a run, rather than joining the token before it.
func (c class) opens(after class) bool {
	switch c {
	case space:
		return after == start || after == newline
	case newline:
		return after != newline && after != mark
	case lower:
		return after != lower && after != upper && after != letter
	}
	return after != c
}

// Weight measures text so that the whole never weighs more than its parts together.
func Weight(text string) int {
	const perWeight = 100 / PerToken
	cost, previous := 0, start
	for _, r := range text {
		c := classOf(r)
		if cost += costs[c].each; c.opens(previous) {
			cost += costs[c].opening
		}
		previous = c
	}
	return (cost + perWeight - 1) / perWeight
}

// Count estimates the tokens in text.
func Count(text string) int { return (Weight(text) + PerToken - 1) / PerToken }
