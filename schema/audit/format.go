// Package audit keeps a repository's hash-chained log of who did what.
//
// The log is a folder beside the memory:
//
//	log.jsonl               the newest entries
//	log-000000021377.jsonl  an archive, named for its last entry
//	head                    the last entry's number (20 digits), a space, its hash and a newline
//	lock                    held by whoever appends
//
// In format 1 a line is one [record.AuditEntry] whose last key is "sha256". That is
// the SHA-256, in hex, of the line's bytes before `,"sha256":`. Those include "seq",
// which counts from 1, and "prev_sha256", the hash of the entry before (64 zeros for the
// first). A file that follows an archive starts with a "rotate" entry that names it.
// A "prune" entry says, as "through", up to which entry the oldest archives were deleted.
package audit

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	// Folder is the log's name in [project.Project.SharedDir].
	Folder = "audit"

	format      = 1
	currentName = "log.jsonl"
	headName    = "head"
	lockName    = "lock"
	hashKey     = `,"sha256":`
	noHash      = "0000000000000000000000000000000000000000000000000000000000000000"

	// The log's entries about itself.
	ownCategory   = "log"
	actionRotate  = "rotate"
	actionRecover = "recover"
	actionPrune   = "prune"
	prunedKey     = "through"
)

// Log is the folder of one log.
type Log string

// Of returns the log that a project shares with its repository's other worktrees.
func Of(p project.Project) Log { return Log(filepath.Join(p.SharedDir(), Folder)) }

func (l Log) path(name string) string { return filepath.Join(string(l), name) }

func archiveName(last int) string { return fmt.Sprintf("log-%012d.jsonl", last) }

// link is a place in the chain.
type link struct {
	seq  int
	hash string
}

var origin = link{0, noHash}

func (k link) text() []byte { return fmt.Appendf(nil, "%020d %s\n", k.seq, k.hash) }

func (l Log) head() (head link, ok bool) {
	text, _ := safefile.Read(l.path(headName)) // then it does not scan
	if _, err := fmt.Sscanf(string(text), "%d %s", &head.seq, &head.hash); err != nil || len(head.hash) != len(noHash) {
		return origin, false
	}
	return head, true
}

// seal returns an entry's line, without the newline, and its hash.
func seal(entry record.AuditEntry) (line []byte, hash string, err error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(entry); err != nil {
		return nil, "", err
	}
	line, hash = closeLine(bytes.TrimSuffix(text.Bytes(), []byte("}\n")))
	return line, hash, nil
}

func closeLine(body []byte) (line []byte, hash string) {
	hash = fmt.Sprintf("%x", sha256.Sum256(body))
	return fmt.Appendf(nil, "%s%s%q}", body, hashKey, hash), hash
}

// isSealed reports whether a line ends with the hash of the rest of it.
func isSealed(line []byte) bool {
	end := bytes.LastIndex(line, []byte(hashKey))
	want, _ := closeLine(line[:max(0, end)])
	return bytes.Equal(line, want)
}
