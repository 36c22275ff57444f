package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/BurntSushi/toml"
)

// LanguageModel is the user's [local_models] table: a server that speaks the OpenAI chat API.
type LanguageModel struct {
	Enabled  bool   `toml:"enabled"`
	Endpoint string `toml:"endpoint"`
	Model    string `toml:"model"`
	APIKey   string `toml:"api_key"`
}

// LoadLanguageModel reads the table apart from [User], so that a mistake in it stops only what needs it.
func LoadLanguageModel() (LanguageModel, error) {
	var file struct {
		Table LanguageModel `toml:"local_models"`
	}
	data, err := os.ReadFile(UserPath())
	if err == nil {
		_, err = toml.Decode(Text(data), &file)
	}
	if err == nil && file.Table.Enabled && (file.Table.Endpoint == "" || file.Table.Model == "") {
		err = errors.New("[local_models] needs an endpoint and a model")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return LanguageModel{}, fmt.Errorf("%s: %w; correct the file", UserPath(), err)
	}
	return file.Table, nil
}
