// Package settings reads the user's own settings and those that a project ships.
// Only the former may name a program to run or an address to send text to.
package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/schema/project"
)

// User is the content of config.toml in the user's configuration folder, with
// the environment applied over it. Tables that it does not know are ignored.
type User struct {
	Stages   Stages
	Embedder Embedder
}

// Stages holds the shell commands that replace tools.
type Stages struct {
	Graph  string
	Embed  string
	Index  string
	Learn  string
	Select string
}

// Embedder names a server that speaks the OpenAI embeddings API.
// Without a URL, the local model is used.
type Embedder struct {
	URL    string
	Model  string
	APIKey string
}

// UserPath is the location of the user's settings.
func UserPath() string { return filepath.Join(project.UserConfigDir(), "config.toml") }

// LoadUser reads the user's settings. The file need not exist.
func LoadUser() (User, error) {
	var user User
	file := UserFile()
	for setting, field := range map[*Setting]*string{
		stageGraph:    &user.Stages.Graph,
		stageEmbed:    &user.Stages.Embed,
		stageIndex:    &user.Stages.Index,
		stageLearn:    &user.Stages.Learn,
		stageSelect:   &user.Stages.Select,
		embedderURL:   &user.Embedder.URL,
		embedderModel: &user.Embedder.Model,
		embedderKey:   &user.Embedder.APIKey,
	} {
		// As it is written: the embedder explains a wrong address, and must not be replaced by the local model.
		*field = cmp.Or(strings.TrimSpace(os.Getenv(setting.Variable)), file.values[setting.Key])
	}
	return user, file.Err
}
