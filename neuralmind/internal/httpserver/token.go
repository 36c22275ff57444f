package httpserver

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// minToken keeps a token that was written by hand from being guessed.
const minToken = 16

type tokenFile struct {
	Token string `json:"token"`
}

// keptToken returns the user's token, and makes one the first time.
func keptToken() (string, error) {
	path := filepath.Join(project.UserDataDir(), "server-token.json")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	unlock, err := safefile.Lock(context.Background(), filepath.Join(filepath.Dir(path), "server-token.lock"))
	if err != nil {
		return "", err
	}
	defer unlock()
	token, err := readToken(path)
	if errors.Is(err, fs.ErrNotExist) {
		token = rand.Text()
		return token, safefile.Write(path, fmt.Appendf(nil, "{\"token\": %q}\n", token))
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w; delete it, and a new token is made", path, err)
	}
	return token, nil
}

func readToken(path string) (string, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", errors.New("other users have access to it")
	}
	var kept tokenFile
	if json.Unmarshal(data, &kept) != nil || len(kept.Token) < minToken {
		return "", fmt.Errorf("it holds no token of %d characters or more", minToken)
	}
	return kept.Token, nil
}
