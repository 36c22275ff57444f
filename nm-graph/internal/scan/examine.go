package scan

import (
	"fmt"
	"strconv"
	"strings"

	"neuralmind/nm-graph/internal/secrets"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/record"
)

const (
	check = "secrets"
	help  = "Revoke the credential, then read its successor from the environment or a secret store. " +
		`If it is harmless, put "` + allowComment + `" in a comment on its line, or its fingerprint in ` + acceptedFile + "."
)

// result is what one file holds, or why it was not read.
type result struct {
	tree.Entry
	hits []hit
}

// hit is a secret without its value.
type hit struct {
	record.Finding
	verdict secrets.Verdict
	// allowed is set by a comment.
	allowed bool
}

func (files *fileSet) examine(entry tree.Entry) (r result, err error) {
	var data []byte
	if r.Entry = entry; r.Skip == nil {
		data, r.Skip, err = files.read(r.Path)
	}
	if r.Skip != nil || err != nil {
		return r, err
	}
	if text, isText := source.Decode(data); isText {
		r.hits = files.hitsIn(r.Path, text)
	} else if verdict, isStore := secrets.KeyStore(r.Path); isStore {
		store := secrets.Secret{Kind: "key-store", Verdict: verdict, Value: string(data)}
		r.hits = []hit{files.describe(r.Path, record.Span{1, 1}, store, fmt.Sprintf("…(%d bytes)", len(data)))}
	} else {
		r.Skip = skipBinary
	}
	return r, nil
}

func (files *fileSet) hitsIn(path, content string) (hits []hit) {
	found := secrets.Find(path, content)
	if len(found) == 0 {
		return nil
	}
	text := source.NewText(content)
	for _, s := range found {
		lines := record.Span{text.LineAt(s.Start), text.LineAt(s.Start + len(s.Value) - 1)}
		// A private key begins at its header, where a comment can be.
		if lines[0] > 1 && strings.Contains(text.Line(lines[0]-1), "-----BEGIN") && !strings.Contains(text.Line(lines[0]-1), "-----END") {
			lines[0]--
		}
		h := files.describe(path, lines, s, s.Preview())
		h.allowed = hasAllowComment(text.Lines(lines.First(), lines.Last()))
		hits = append(hits, h)
	}
	return hits
}

func (files *fileSet) describe(path string, lines record.Span, s secrets.Secret, preview string) hit {
	f := record.Finding{
		Check: check, Rule: s.Kind, Title: "Credential in a file: " + s.Kind, Level: record.LevelWarning, Path: path, Lines: lines,
		Message: s.Kind + ": " + preview, Help: help, Properties: map[string]string{"preview": preview},
		// Sixteen bits of the value's digest notice a new value, and are too few to recover a weak password from.
		Fingerprint: record.Fingerprint(check, path, preview, record.Fingerprint(s.Value)[:4]),
	}
	if s.Verdict == secrets.High {
		f.Level = record.LevelError
	}
	if files.Tracked != nil {
		f.Properties["tracked"] = strconv.FormatBool(files.Tracked[path])
	}
	return hit{Finding: f, verdict: s.Verdict}
}
