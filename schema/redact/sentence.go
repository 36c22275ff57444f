package redact

import "strings"

// codeWords come before or after an assignment in code, and are seldom next to one in a sentence.
const codeWords = " var let const val local my our lambda return yield final static private public protected readonly " +
	"string str char auto dim def where if unless while until else then do end not new "

// isInSentence reports whether name=value, from nameStart to valueEnd, stands among plain words.
func isInSentence(text string, nameStart, valueEnd int) bool {
	beforeEnd := skipBack(text, nameStart, isBlank)
	before := text[skipBack(text, beforeEnd, isWord):beforeEnd]
	afterStart := skip(text, valueEnd, isBlank)
	afterEnd := skip(text, afterStart, isLetter)
	switch {
	case isOneOf(before, codeWords), before == "SET", before == "AND", before == "OR":
		return false
	case before != "":
		return true
	}
	return afterStart > valueEnd && afterEnd > afterStart && oneOf(byteAt(text, afterEnd), " .\r\n") && !isOneOf(text[afterStart:afterEnd], codeWords+"or ")
}

// isPlainWord holds for a word that is no name in camel case, and no value that code often gives.
func isPlainWord(value string) bool {
	return value != "" && all(value, isLetter) && (all(value[1:], isLower) || all(value, isUpper) || looksRandom(value)) &&
		!isOneOf(value, " default undefined required optional nullptr string something whatever hidden masked ")
}

func isOneOf(word, words string) bool {
	return word != "" && strings.Contains(words, " "+strings.ToLower(word)+" ")
}
