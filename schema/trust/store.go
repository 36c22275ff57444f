package trust

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// grant is one trusted file. The store is a JSON list of them; a later format must be an object with a version.
type grant struct {
	Project string `json:"project"`
	// Root is the checkout in which it was given.
	Root   string `json:"root"`
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Location is the file that holds the hashes.
func Location() string { return filepath.Join(project.UserDataDir(), "trusted.json") }

func load() (grants []grant, err error) {
	data, err := safefile.Read(Location())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text := []byte(settings.Text(data))
	var newer struct{ Version int }
	if json.Unmarshal(text, &newer) == nil && newer.Version > 1 {
		return nil, fmt.Errorf("nothing is trusted, since %s is version %d; upgrade NeuralMind", Location(), newer.Version)
	}
	if err == nil {
		err = json.Unmarshal(text, &grants)
	}
	if err != nil {
		return nil, fmt.Errorf("nothing is trusted, since %s cannot be read (%v); delete it, and trust again", Location(), err)
	}
	return grants, nil
}

func change(edit func([]grant) []grant) error {
	if err := os.MkdirAll(filepath.Dir(Location()), 0o700); err != nil {
		return err
	}
	unlock, err := safefile.Lock(context.Background(), Location()+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	grants, err := load()
	if err != nil {
		return err
	}
	grants = edit(grants)
	slices.SortFunc(grants, func(a, b grant) int { return cmp.Or(strings.Compare(a.Root, b.Root), strings.Compare(a.Path, b.Path)) })
	data, err := json.MarshalIndent(grants, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(Location(), append(data, '\n'))
}
