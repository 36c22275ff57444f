package main

import (
	"cmp"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The releases that are installed when no virtual environment is named.
const (
	pythonNeuralMindVersion = "4.22.1"
	sembleVersion           = "0.7.0"
)

//go:embed peer_models.py
var peerModelsScript string

// venv is a Python virtual environment.
type venv string

func (v venv) bin(name string) string { return filepath.Join(string(v), "bin", name) }

// install returns an environment that has a package, and the version that it has.
// Unless the user named one, it is made in the work folder.
func (b *bench) install(named, name, version string) (venv, string, error) {
	env := venv(cmp.Or(named, filepath.Join(b.Work, "peers", name+"-"+version)))
	if _, err := os.Stat(env.bin(name)); err != nil && named == "" {
		b.progress("installing %s %s", name, version)
		for _, step := range [][]string{
			{"python3", "-m", "venv", string(env)},
			{env.bin("pip"), "install", "--quiet", name + "==" + version, "tokenizers<1"}, // 1.0 breaks both peers.
		} {
			if _, err := output(exec.CommandContext(b.ctx, step[0], step[1:]...)); err != nil {
				return "", "", err
			}
		}
	}
	const printVersion = "import importlib.metadata, sys; print(importlib.metadata.version(sys.argv[1]))"
	installed, err := output(exec.CommandContext(b.ctx, env.bin("python"), "-c", printVersion, name))
	return env, strings.TrimSpace(string(installed)), err
}

// peerModel returns the folder of a peer's model, filling it on first use.
func (b *bench) peerModel(env venv, peer string) (string, error) {
	folder := filepath.Join(b.Work, "peers", peer+"-model")
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	b.progress("fetching the model of %s", peer)
	python, err := b.program(peer, env.bin("python"))
	if err == nil {
		_, err = python.output("-c", peerModelsScript, peer, folder, filepath.Join(b.Model, "tokenizer.json"))
	}
	return folder, err
}

func (b *bench) pythonNeuralMind() (p program, version string, err error) {
	env, version, err := b.install(b.PythonVenv, "neuralmind", pythonNeuralMindVersion)
	if err != nil {
		return p, "", err
	}
	model, err := b.peerModel(env, "neuralmind")
	if err != nil {
		return p, "", err
	}
	p, err = b.program("neuralmind", env.bin("neuralmind"), "NEURALMIND_ONNX_MODEL_DIR="+model)
	return p, version, err
}

// semble is the peer of that name, ready to run.
type semble struct {
	program
	// cache holds its indexes.
	cache              string
	version, modelNote string
}

func (b *bench) semble() (s semble, err error) {
	env, version, err := b.install(b.SembleVenv, "semble", sembleVersion)
	if err != nil {
		return s, err
	}
	s = semble{cache: filepath.Join(b.Work, "peers", "semble-cache"), version: version, modelNote: "It ran with the model given in --semble-model."}
	model := b.SembleModel
	if model == "" {
		if model, err = b.peerModel(env, "semble"); err != nil {
			return s, err
		}
		note, err := os.ReadFile(filepath.Join(model, "note.txt"))
		if err != nil {
			return s, err
		}
		s.modelNote = string(note)
	}
	s.program, err = b.program("semble", env.bin("semble"), "SEMBLE_MODEL_NAME="+model, "SEMBLE_CACHE_LOCATION="+s.cache)
	return s, err
}
