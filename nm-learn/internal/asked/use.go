package asked

import (
	"bytes"
	"io"
	"slices"

	"neuralmind/nm-learn/internal/ledger"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	bytesPerToken = 4
	// An agent's read tool returns about this much at once. "nm-index grep" assumes the same.
	readLines = 2000
	readBytes = 100_000
	// minEvidence is how much of a question one passage must hold. Some file is best even for nonsense.
	minEvidence = 0.5
)

// answer is the records that say what was asked and what was handed over.
type answer struct {
	query    record.Query
	searched record.Searched
	topic    record.Topic
	block    record.Context
	// hits are those that were shown, best first.
	hits []record.Hit
}

// use returns what the ledger is to count, or false for an origin that it does not know.
func (a answer) use(p project.Project, origin string) (u ledger.Use, known bool) {
	u = ledger.Use{Kind: record.UseKind(origin), Outcome: record.UseAnswered, Tokens: a.block.Tokens, Hits: len(a.hits)}
	switch u.Kind {
	case record.UseQuery:
		best := slices.IndexFunc(a.hits, func(h record.Hit) bool { return h.Shown == record.ShownSource })
		if best >= 0 && a.searched.Evidence[record.SignalInChunk] >= minEvidence {
			u.Baseline = readingCost(p, a.hits[best].Path)
		} else {
			u.Outcome = record.UseUnanswered
		}
	case record.UseSearch:
		if u.Tokens = listingCost(a.hits); len(a.hits) == 0 {
			u.Outcome = record.UseUnanswered
		}
	case lesson.OriginPrompt:
		u.Kind, u.Outcome = record.UseRecall, a.recallOutcome()
	case record.UseBuild:
		u.Outcome = record.UseBuilt
	case record.UseWakeup:
	default:
		return u, false
	}
	return u, true
}

func (a answer) recallOutcome() record.Ending {
	switch {
	case a.block.Text != "":
		return record.UseInjected
	case a.topic.Chat:
		return record.UseSmallTalk
	case !a.topic.On:
		return record.UseOffTopic
	}
	return record.UseNothingNew
}

// readingCost estimates the tokens of one read of a file.
func readingCost(p project.Project, path string) int {
	location, inside := p.Abs(path)
	if !inside {
		return 0
	}
	file, err := safefile.Open(location)
	if err != nil {
		return 0
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, readBytes)) // what cannot be read earns no credit
	size, lines := 0, 0
	for line := range bytes.Lines(text) {
		if size, lines = size+len(line), lines+1; lines == readLines {
			break
		}
	}
	return size / bytesPerToken
}

// listingCost estimates the tokens of a search's list, which has no context record.
func listingCost(hits []record.Hit) int {
	size := 0
	for _, h := range hits {
		size += len(h.Path) + len(h.Label) + len(h.Signature) + len(h.Doc)
	}
	return size / bytesPerToken
}
