package cli

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Quote makes word one literal argument to a POSIX shell.
func Quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	var quoted strings.Builder
	for word != "" {
		_, size := utf8.DecodeRuneInString(word)
		switch letter := word[:size]; {
		case letter == "'":
			quoted.WriteString(`'\''`)
		case Printable(letter) == letter:
			quoted.WriteString(letter)
		default: // the line may be shown in a terminal
			for _, b := range []byte(letter) {
				fmt.Fprintf(&quoted, `'"$(printf '\%03o')"'`, b)
			}
		}
		word = word[size:]
	}
	return "'" + quoted.String() + "'"
}
