package local

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"neuralmind/nm-embed/internal/hub"
)

const defaultName = "all-MiniLM-L6-v2"

var (
	defaultModel = hub.File{
		Path: "onnx/model_quantized.onnx", Size: 22972370,
		SHA256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
	}
	defaultTokenizer = hub.File{
		Path: "tokenizer.json", Size: 711661,
		SHA256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
	}
	defaultRepository = hub.Repository{
		Name: "Xenova/" + defaultName, Revision: "751bff37182d3f1213fa05d7196b954e230abad9",
		Files: []hub.File{defaultTokenizer, defaultModel},
	}
)

// modelFiles are the places in a folder where a model may be, the faster first.
var modelFiles = []string{"model_quantized.onnx", "onnx/model_quantized.onnx", "model.onnx", "onnx/model.onnx"}

var errDamaged = errors.New("the downloaded model is damaged")

// source is the files that a model comes from.
type source struct {
	folder, model, tokenizer string
	// stamp changes when the files do, and costs nothing to compute.
	stamp string
	// pinned is set when the files must be those of the default model.
	pinned bool
}

func findSource(folder string, pinned bool) (source, error) {
	model, modelStamp, err := findFile(folder, modelFiles...)
	if err != nil {
		return source{}, err
	}
	tokenizer, tokenizerStamp, err := findFile(folder, defaultTokenizer.Path, "onnx/"+defaultTokenizer.Path)
	return source{folder, model, tokenizer, modelStamp + "\n" + tokenizerStamp, pinned}, err
}

func findFile(folder string, names ...string) (path, stamp string, err error) {
	for _, name := range names {
		path = filepath.Join(folder, name)
		info, err := os.Stat(path)
		if err == nil {
			return path, fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano()), nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return "", "", err
		}
	}
	return "", "", fmt.Errorf("looking for %s: %w", path, fs.ErrNotExist)
}

// identify names the model by its content, so the same files have one name in any folder.
func (s source) identify() (string, error) {
	model, err := hub.Checksum(s.model)
	if err != nil {
		return "", err
	}
	tokenizer, err := hub.Checksum(s.tokenizer)
	switch {
	case err != nil:
		return "", err
	case model == defaultModel.SHA256 && tokenizer == defaultTokenizer.SHA256:
		return defaultName + "-int8", nil
	case s.pinned:
		return "", errDamaged
	}
	return "onnx-" + digest(model+tokenizer), nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:8])
}
