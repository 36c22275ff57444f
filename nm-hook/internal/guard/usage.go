package guard

import (
	"bytes"
	"slices"

	"github.com/tidwall/gjson"

	"neuralmind/schema/safefile"
)

const (
	// The last message is nearly always within the short tail of a transcript.
	shortTail = 64 << 10
	longTail  = 8 << 20
	// bytesPerToken allows for the JSON around the text. A line counts for at
	// most maxLine bytes, since a longer one is an image or was cut for the model.
	bytesPerToken = 6
	maxLine       = 100 << 10
)

// usage is how full a conversation is.
type usage struct {
	tokens int
	// window is 0 unless the transcript says.
	window int
}

// readUsage takes the last count in a transcript of Claude Code or Codex. Where
// there is none since the last compaction, it estimates from the bytes since.
func readUsage(path string) (u usage) {
	file, err := safefile.Open(path)
	if err != nil {
		return u // it is written late, and may not be there yet
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return u
	}
	for _, size := range []int64{shortTail, longTail} {
		tail := make([]byte, min(size, info.Size()))
		n, _ := file.ReadAt(tail, info.Size()-int64(len(tail))) // what was read will do
		var settled bool
		if u, settled = usageIn(tail[:n]); settled || size >= info.Size() {
			break
		}
	}
	return u
}

// usageIn reads backwards, and reports whether it met a count or a compaction.
func usageIn(tail []byte) (u usage, settled bool) {
	size := 0
	for _, line := range slices.Backward(bytes.Split(tail, []byte("\n"))) {
		if !gjson.ValidBytes(line) { // cut by the tail, or still being written
			continue
		}
		f := gjson.GetManyBytes(line, "type", "subtype", "isSidechain", "message.usage", "payload.info")
		kind, subtype, aside, claude, codex := f[0].Str, f[1].Str, f[2].Bool(), f[3], f[4]
		if aside {
			continue
		}
		if kind == "compacted" || subtype == "compact_boundary" {
			return usage{tokens: size / bytesPerToken}, true
		}
		u = usage{int(codex.Get("last_token_usage.total_tokens").Int()), int(codex.Get("model_context_window").Int())}
		for _, key := range []string{"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"} {
			u.tokens += int(claude.Get(key).Int())
		}
		if u.tokens > 0 { // an error is logged as a message of no tokens
			return u, true
		}
		size += min(len(line), maxLine)
	}
	return usage{tokens: size / bytesPerToken}, false
}
