package main

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-embed/internal/fixture"
	"neuralmind/nm-embed/internal/onnx"
)

// sameVector allows for processors that round the quantised model's sums differently.
const sameVector = 0.99

func TestVectorsMatchTheReference(t *testing.T) {
	m := newMachine(t, "NEURALMIND_ONNX_MODEL_DIR="+fixture.Model(t))
	records := []string{
		strings.TrimSpace(question),
		`{"type":"chunk","path":"src/http/retryPolicy.go","embed":true,"text":"func MaxRetries(n int) { return n * 3 }"}`,
		`{"type":"query","text":"페이지, 路由: Café (ошибка)"}`,
		`{"type":"chunk","embed":true,"text":"long ` + strings.Repeat("The quick brown fox jumps over the lazy dog. ", 20) + `"}`,
		`{"type":"query","text":"?"}`,
	}
	replies, reference := m.succeed(strings.Join(records, "\n")), fixture.Reference(t)
	for i := range records {
		vector := replies[i].Vector
		cosine := fixture.Cosine(vector, reference[i].Vector)
		if cosine < sameVector || math.Abs(fixture.Cosine(vector, vector)-1) > 1e-4 {
			t.Errorf("%s: cosine %f with the reference, %f with itself", records[i], cosine, fixture.Cosine(vector, vector))
		}
	}
}

func TestAVectorIsTheSameHoweverTheModelWasLoaded(t *testing.T) {
	m := newMachine(t, "NEURALMIND_ONNX_MODEL_DIR="+fixture.Model(t))
	first := m.embed()
	same := func(how string, vector []float32) {
		if !slices.Equal(vector, first.Vector) {
			t.Errorf("%s: the vector changed", how)
		}
	}
	compiled := m.cached("compiled/*.v*")
	before, err := os.Stat(compiled)
	m.check(err)
	for _, reply := range m.succeed(strings.Repeat(question, 60)) {
		same("compiled, in bulk", reply.Vector)
	}
	if after, _ := os.Stat(compiled); !os.SameFile(before, after) {
		t.Error("a sound compiled model was made again")
	}
	for how, damage := range map[string]func([]byte) []byte{"truncated": truncate, "one byte wrong": flipByte} {
		m.edit(compiled, damage)
		before, _ = os.Stat(compiled)
		same(how, m.embed().Vector)
		if after, _ := os.Stat(compiled); os.SameFile(before, after) {
			t.Errorf("%s: the compiled model was not made again", how)
		}
	}
	m.set("XDG_CACHE_HOME="+compiled, "NEURALMIND_ORT_THREADS=1") // A file, so nothing can be written under it.
	same("without a cache", m.embed().Vector)
}

func TestTheModelIsDownloadedOnlyWhenNeededAndAllowed(t *testing.T) {
	m := newMachine(t)
	m.succeed(`{"type":"chunk","text":"asks for nothing"}`)
	m.set("NEURALMIND_DOWNLOAD=0")
	m.degrade("NEURALMIND_DOWNLOAD=0")
	m.set("NEURALMIND_DOWNLOAD=", "HF_HUB_OFFLINE=Yes")
	m.degrade("HF_HUB_OFFLINE")
	if m.downloads.Load() != 0 {
		t.Fatal("the model was downloaded")
	}
	m.set("HF_HUB_OFFLINE=0")
	name := m.embed().Model
	if model := m.succeed("", "model")[1]; model.Type != "model" || model.Name != name || model.Dimensions != 384 || m.downloads.Load() != 2 {
		t.Errorf("got %+v after %d downloads", model, m.downloads.Load())
	}
}

func TestADamagedDownloadIsNoticedAndReplaced(t *testing.T) {
	m := newMachine(t)
	m.embed()
	for _, damage := range []func([]byte) []byte{truncate, flipByte} {
		m.edit(m.cached("models/*/*.onnx"), damage)
		m.set("HF_HUB_OFFLINE=1")
		m.degrade("damaged")
		m.set("HF_HUB_OFFLINE=")
		m.embed()
	}
}

func TestAFolderIsIdentifiedByItsContent(t *testing.T) {
	m := newMachine(t)
	standard := m.embed().Model
	folder := filepath.Join(m.home, "my model")
	model, tokenizer := filepath.Join(folder, "onnx/model.onnx"), filepath.Join(folder, "tokenizer.json")
	m.set("NEURALMIND_ONNX_MODEL_DIR=" + folder)
	m.degrade("my model")
	m.copy(m.cached("models/*/*.onnx"), model)
	m.copy(m.cached("models/*/tokenizer.json"), tokenizer)
	if name := m.embed().Model; name != standard {
		t.Errorf("a copy of %s is named %s", standard, name)
	}
	m.edit(tokenizer, func(data []byte) []byte { return append([]byte("\ufeff"), data...) })
	if m.embed().Model == standard {
		t.Error("different files have the same name")
	}
	m.edit(model, truncate)
	m.degrade("model.onnx")
}

func TestTheLibraryIsFoundBesideTheRealProgram(t *testing.T) {
	m := newMachine(t, "NEURALMIND_ORT_LIBRARY=")
	installed, link := filepath.Join(m.home, "libexec/nm-embed"), filepath.Join(m.home, "nm-embed")
	m.check(os.Mkdir(filepath.Dir(installed), 0o700))
	m.check(exec.Command("cp", m.program, installed).Run()) // Written here, it could be busy in another test's fork.
	m.check(os.Symlink(installed, link))
	m.program = link
	m.degrade("ONNX Runtime")
	if m.downloads.Load() != 0 {
		t.Error("a model that cannot run was downloaded")
	}
	m.check(os.Symlink(fixture.Library(t), filepath.Join(m.home, "libexec", onnx.LibraryName())))
	m.embed()
}

func TestAServerReplacesTheLocalModel(t *testing.T) {
	m := newMachine(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil || len(request.Input) > 32 {
			t.Errorf("received %d texts, %v", len(request.Input), err)
		}
		var items []string
		for i := range request.Input {
			items = append(items, fmt.Sprintf(`{"index":%d,"embedding":[3,4]}`, i))
		}
		fmt.Fprintf(w, `{"data":[%s]}`, strings.Join(items, ","))
	}))
	defer server.Close()
	m.set("NEURALMIND_EMBED_URL="+server.URL, "NEURALMIND_EMBED_MODEL=tiny")
	replies := m.succeed(strings.Repeat(question, 100))
	if len(replies) != 100 || !slices.Equal(replies[99].Vector, []float32{0.6, 0.8}) || !strings.HasPrefix(replies[99].Model, "tiny@") {
		t.Errorf("got %+v", replies)
	}
}

func TestAServerThatHangsUpIsLikeAMissingModel(t *testing.T) {
	m := newMachine(t)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	m.set("NEURALMIND_EMBED_URL=" + strings.Replace(server.URL, "//", "//user:password@", 1) + "?key=secret")
	m.degrade(server.URL + ": ")
}

func TestBadSettingsAndInputFail(t *testing.T) {
	m := newMachine(t)
	for _, c := range [][3]string{
		{"NEURALMIND_DOWNLOAD=0", `{"type":"stream","version":1}`, `before its "end"`},
		{"NEURALMIND_ORT_THREADS=many", question, "NEURALMIND_ORT_THREADS"},
		{"NEURALMIND_EMBED_URL=localhost:11434", question, "not an http or https address"},
	} {
		m.set(c[0])
		if _, stderr, err := m.run(c[1]); err == nil || !strings.Contains(stderr, c[2]) {
			t.Errorf("%s gave %v: %s", c[0], err, stderr)
		}
	}
}
