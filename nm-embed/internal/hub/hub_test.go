package hub

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const content = "weights"

var repository = Repository{Name: "o/n", Revision: "r", Files: []File{
	{Path: "onnx/m", Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))},
}}

func serve(t *testing.T, handler http.HandlerFunc) Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Client{Endpoint: server.URL, Patience: time.Minute}
}

func names(t *testing.T, folder string) string {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return strings.Join(all, " ")
}

func TestConcurrentFetchesDownloadOnceAndTidyUp(t *testing.T) {
	var downloads atomic.Int32
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/o/n/resolve/r/onnx/m" {
			downloads.Add(1)
			http.Redirect(w, r, "/blob", http.StatusFound)
			return
		}
		io.WriteString(w, content)
	})
	folder := t.TempDir()
	for _, name := range []string{"tmp-interrupted", "m"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content[:3]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var fetches sync.WaitGroup
	for range 4 {
		fetches.Go(func() {
			if err := client.Fetch(t.Context(), repository, folder); err != nil {
				t.Error(err)
			}
		})
	}
	fetches.Wait()
	got, _ := os.ReadFile(filepath.Join(folder, "m"))
	if string(got) != content || downloads.Load() != 1 || names(t, folder) != "lock m" {
		t.Errorf("%d downloads left %q in a folder of %s", downloads.Load(), got, names(t, folder))
	}
}

func TestAFailedDownloadLeavesNoFile(t *testing.T) {
	const stalled = "sent nothing"
	for want, handler := range map[string]http.HandlerFunc{
		"checksum": func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "weighty") },
		"404":      http.NotFound,
		"EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "7")
			io.WriteString(w, "wei")
		},
		stalled: func(w http.ResponseWriter, r *http.Request) {
			io.WriteString(w, "wei")
			http.NewResponseController(w).Flush()
			<-r.Context().Done()
		},
	} {
		client, folder := serve(t, handler), t.TempDir()
		if want == stalled {
			client.Patience = 50 * time.Millisecond
		}
		err := client.Fetch(t.Context(), repository, folder)
		if err == nil || !strings.Contains(err.Error(), want) || names(t, folder) != "lock" {
			t.Errorf("%s: got %v and a folder of %s", want, err, names(t, folder))
		}
	}
}
