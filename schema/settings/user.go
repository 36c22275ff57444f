// Package settings reads the user's own settings and those that a project ships.
// Only the former may name a program to run or an address to send text to.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"neuralmind/schema/project"
)

// User is the content of config.toml in the user's configuration folder, with
// the environment applied over it. Tables that it does not know are ignored.
type User struct {
	Stages   Stages   `toml:"stages"`
	Embedder Embedder `toml:"embedder"`
}

// Stages holds the shell commands that replace tools.
type Stages struct {
	Graph  string `toml:"graph"`
	Embed  string `toml:"embed"`
	Index  string `toml:"index"`
	Learn  string `toml:"learn"`
	Select string `toml:"select"`
}

// Embedder names a server that speaks the OpenAI embeddings API.
// Without a URL, the local model is used.
type Embedder struct {
	URL    string `toml:"url"`
	Model  string `toml:"model"`
	APIKey string `toml:"api_key"`
}

// UserPath is the location of the user's settings.
func UserPath() string { return filepath.Join(project.UserConfigDir(), "config.toml") }

// LoadUser reads the user's settings. The file need not exist.
func LoadUser() (User, error) {
	var user User
	data, err := os.ReadFile(UserPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return user, fmt.Errorf("reading your settings: %w", err)
	}
	if _, err := toml.Decode(Text(data), &user); err != nil {
		return user, fmt.Errorf("%s: %w; correct the file", UserPath(), err)
	}
	for variable, field := range map[string]*string{
		"NEURALMIND_STAGE_GRAPH":   &user.Stages.Graph,
		"NEURALMIND_STAGE_EMBED":   &user.Stages.Embed,
		"NEURALMIND_STAGE_INDEX":   &user.Stages.Index,
		"NEURALMIND_STAGE_LEARN":   &user.Stages.Learn,
		"NEURALMIND_STAGE_SELECT":  &user.Stages.Select,
		"NEURALMIND_EMBED_URL":     &user.Embedder.URL,
		"NEURALMIND_EMBED_MODEL":   &user.Embedder.Model,
		"NEURALMIND_EMBED_API_KEY": &user.Embedder.APIKey,
	} {
		if value := strings.TrimSpace(os.Getenv(variable)); value != "" {
			*field = value
		}
	}
	return user, nil
}

// Text decodes a settings file: UTF-8, or UTF-16 with a byte-order mark.
func Text(data []byte) string {
	// This decoder replaces what it cannot read, and never fails.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(text)
}
