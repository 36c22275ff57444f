package embedding

import (
	"fmt"
	"path"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// preparation changes whenever the same record and model give a different vector.
const preparation = 1

// How many tokens of a record the model reads, its two marker tokens included.
const (
	chunkTokens = 96
	cardTokens  = 128
	queryTokens = 256
)

// maxSource bounds the work spent on text that lies far beyond the last token.
const maxSource = 16 << 10

// Text is what a model is given.
type Text struct {
	Words     string
	MaxTokens int
}

// Name is the name of the space that a model's vectors lie in, given that its
// texts come from [Prepare].
func Name(model string) string {
	return fmt.Sprintf("%s+text%d.%d", model, preparation, words.Version)
}

// Prepare rewrites a record's text as plain words, after those of its file's
// folder and stem: sentence models read prose far better than code.
func Prepare(recordType, file, text string) Text {
	plain := words.Plain(text[:min(len(text), maxSource)])
	if place := placeOf(file); place != "" {
		plain = place + ": " + plain
	}
	return Text{Words: plain, MaxTokens: tokensFor(recordType)}
}

func placeOf(file string) string {
	folder, name := path.Split(file)
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		name = name[:dot]
	}
	return words.Plain(path.Base(folder) + " " + name)
}

func tokensFor(recordType string) int {
	switch recordType {
	case record.TypeQuery, record.TypeNote:
		return queryTokens
	case record.TypeCard:
		return cardTokens
	}
	return chunkTokens
}
