// Package local embeds with a model on this machine: all-MiniLM-L6-v2, downloaded
// on first use, or a BERT model in a folder that the user names.
package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"sync"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/nm-embed/internal/hub"
	"neuralmind/nm-embed/internal/onnx"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const (
	folderRemedy   = "point NEURALMIND_ONNX_MODEL_DIR at a folder with a BERT model's model.onnx and tokenizer.json, or unset it"
	downloadRemedy = `run "nm-embed model" with the network up, or name a copy of the model in NEURALMIND_ONNX_MODEL_DIR`
)

// Options says where the model is and how it may be run.
type Options struct {
	// Folder holds the user's own model. Without it, the default model is used.
	Folder string
	// Cache holds the default model and compiled forms.
	Cache string
	Hub   hub.Client
	// NoDownload is the setting that forbids downloading, if there is one.
	NoDownload string
	Workers    int
}

// OptionsFromEnvironment returns the options that the user has set.
func OptionsFromEnvironment() (Options, error) {
	options := Options{
		Folder:  settings.Own(settings.ModelDir).Text,
		Cache:   project.UserCacheDir(),
		Hub:     hub.NewClient(),
		Workers: runtime.GOMAXPROCS(0),
	}
	switch download := settings.Own(settings.Download); {
	case hub.Offline():
		options.NoDownload = "HF_HUB_OFFLINE"
	case !download.On():
		options.NoDownload = download.String()
	}
	threads := settings.Own(settings.ModelThreads)
	if threads.Int() > 0 {
		options.Workers = min(options.Workers, threads.Int())
	}
	return options, errors.Join(threads.Ignored...)
}

// Embedder runs the local model.
type Embedder struct {
	options Options
	// onDisk loads what is already here; ready also downloads what is not.
	onDisk, ready func() (*model, error)
}

// Start returns at once, with the model loading in the background. A download,
// which ctx can cancel, waits until a vector is asked for.
func Start(ctx context.Context, options Options) *Embedder {
	e := &Embedder{options: options}
	e.onDisk = sync.OnceValues(e.load)
	e.ready = sync.OnceValues(func() (*model, error) { return e.loadOrDownload(ctx) })
	go onnx.Load()
	go e.onDisk()
	return e
}

// Capacity is one text at a time on each worker.
func (e *Embedder) Capacity() embedding.Capacity {
	return embedding.Capacity{Batch: 1, Workers: e.options.Workers}
}

// Embed waits for the model, then runs it on each text.
func (e *Embedder) Embed(_ context.Context, texts []embedding.Text) (embedding.Result, error) {
	m, err := e.ready()
	if err != nil {
		return embedding.Result{}, err
	}
	result := embedding.Result{Model: record.Model{Name: embedding.Name(m.Name), Folder: m.folder}}
	for _, text := range texts {
		vector, err := m.embed(text)
		if err != nil {
			return result, &embedding.Problem{Cause: fmt.Errorf("running the model in %s: %w", m.folder, err), Remedy: folderRemedy}
		}
		result.Model.Dimensions = len(vector)
		result.Vectors = append(result.Vectors, vector)
	}
	return result, nil
}

func (e *Embedder) defaultFolder() string {
	return filepath.Join(e.options.Cache, "models", defaultName)
}

func (e *Embedder) load() (*model, error) {
	folder, pinned := e.options.Folder, e.options.Folder == ""
	if pinned {
		folder = e.defaultFolder()
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	from, err := findSource(folder, pinned)
	if err != nil {
		return nil, err
	}
	return load(from, filepath.Join(e.options.Cache, "compiled"))
}

func (e *Embedder) loadOrDownload(ctx context.Context) (*model, error) {
	if _, err := onnx.Load(); err != nil {
		return nil, err
	}
	m, err := e.onDisk()
	switch {
	case err == nil:
		return m, nil
	case e.options.Folder != "":
		return nil, &embedding.Problem{Cause: err, Remedy: folderRemedy}
	case errors.Is(err, fs.ErrNotExist):
		m, err = e.download(ctx, errors.New("the model has not been downloaded"))
	case errors.Is(err, errDamaged):
		m, err = e.download(ctx, err)
	}
	if err != nil {
		return nil, &embedding.Problem{Cause: err, Remedy: downloadRemedy}
	}
	return m, nil
}

func (e *Embedder) download(ctx context.Context, why error) (*model, error) {
	if e.options.NoDownload != "" {
		return nil, fmt.Errorf("%w, and %s keeps this run offline", why, e.options.NoDownload)
	}
	if err := e.options.Hub.Fetch(ctx, defaultRepository, e.defaultFolder()); err != nil {
		return nil, err
	}
	return e.load()
}
