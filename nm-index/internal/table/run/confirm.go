package run

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/nm-index/internal/table/compute"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	tokenLife = 5 * time.Minute
	maxTokens = 100
)

// tokens is a folder with an empty file for each call that waits, named by a hash of the call and its token.
type tokens string

func tokensOf(s *catalog.Source) tokens { return tokens(filepath.Join(s.Folder, "pending")) }

func (t tokens) path(token, call string) string {
	return filepath.Join(string(t), fmt.Sprintf("%x", sha256.Sum256([]byte(call+" "+token))))
}

func (t tokens) issue(probe, call string, now time.Time) (record.Confirmation, error) {
	if err := safefile.Mkdir(string(t)); err != nil {
		return record.Confirmation{}, err
	}
	prune(string(t), maxTokens-1, func(file os.FileInfo) bool { return isLive(file, now) })
	held := record.Confirmation{Probe: probe, Token: rand.Text(), Reason: probe + " runs only when it is confirmed", TTL: int(tokenLife.Seconds())}
	return held, safefile.Write(t.path(held.Token, call), nil)
}

// redeem uses a token up. Of several that try at once, only one can remove its file.
func (t tokens) redeem(token, call string, now time.Time) error {
	path := t.path(token, call)
	if file, err := os.Lstat(path); err != nil || os.Remove(path) != nil || !isLive(file, now) {
		return compute.Refuse(compute.NotFound, "the token is used, expired, or for another call or version of the source; ask again without it for a new one")
	}
	return nil
}

func isLive(file os.FileInfo, now time.Time) bool { return now.Sub(file.ModTime()).Abs() <= tokenLife }
