//go:build unix

package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// patience makes a test fail, and so stop its server, where it would hang.
const patience = 3 * time.Minute

// site is a running "neuralmind serve".
type site struct {
	*served
	server        *exec.Cmd
	origin, token string
}

// listen starts the server on a free port.
func (s *served) listen(flags string) *site {
	s.t.Helper()
	w := &site{served: s, server: s.command("exec neuralmind serve --port 0 " + cmp.Or(flags, "--no-browser"))}
	out, err := w.server.StdoutPipe()
	if err = cmp.Or(err, w.server.Start()); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = w.stop() }) // a test may have stopped it
	line, _ := bufio.NewReader(out).ReadString('\n')
	link, err := url.Parse(strings.TrimSpace(line))
	if err != nil || link.Host == "" {
		s.t.Fatalf("the server printed %q", line)
	}
	w.origin, w.token = "http://"+link.Host, link.Query().Get("token")
	return w
}

func (w *site) stop() error { return cmp.Or(w.server.Process.Signal(os.Interrupt), w.server.Wait()) }

func (s *served) output(line string) string {
	s.t.Helper()
	out, err := s.command(line).Output()
	if err != nil {
		s.t.Fatalf("%s: %v: %s", line, err, out)
	}
	return string(out)
}

func (s *served) commit() *served {
	s.output("git init -q -b main && git add -A && git -c user.name=test -c user.email=test@example.com commit -q -m start")
	return s
}

// request is a GET, or a POST if it has a body. Headers come in pairs, and replace the usual ones.
func (w *site) request(path string, body any, headers ...string) *http.Request {
	method, text := http.MethodGet, ""
	if raw, ok := body.(string); ok {
		method, text = http.MethodPost, raw
	} else if body != nil {
		data, _ := json.Marshal(body)
		method, text = http.MethodPost, string(data)
	}
	r, err := http.NewRequestWithContext(w.t.Context(), method, w.origin+path, strings.NewReader(text))
	if err != nil {
		w.t.Fatal(err)
	}
	headers = append([]string{"Authorization", "Bearer " + w.token, "Content-Type", "application/json"}, headers...)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = cmp.Or(r.Header.Get("Host"), r.Host)
	return r
}

// send follows no redirect.
func (w *site) send(r *http.Request) *http.Response {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	w.t.Cleanup(cancel)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r.WithContext(ctx))
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { response.Body.Close() })
	return response
}

// check expects a status, and pairs of a gjson path and what its value must contain.
func (w *site) check(r *http.Request, status int, want ...string) string {
	w.t.Helper()
	response := w.send(r)
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		w.t.Errorf("%s %s: want %d, got %d (%v): %.600s", r.Method, r.URL, status, response.StatusCode, err, body)
	}
	for i := 0; i < len(want); i += 2 {
		if got := gjson.GetBytes(body, want[i]); !got.Exists() || !strings.Contains(got.String(), want[i+1]) {
			w.t.Errorf("%s: want %q at %s in %.600s", r.URL, want[i+1], want[i], body)
		}
	}
	return string(body)
}

func (w *site) call(path string, body any, status int, want ...string) string {
	w.t.Helper()
	return w.check(w.request(path, body), status, want...)
}

// waitFor repeats a shell line until it succeeds, and returns its output.
func (s *served) waitFor(line string) string {
	s.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if out, err := s.command(line).Output(); err == nil {
			return string(out)
		}
	}
	s.t.Fatalf("%s never succeeded", line)
	return ""
}

// recorder makes a program that writes its arguments to a file, and returns both.
func (s *served) recorder(name string) (program, record string) {
	program = filepath.Join(s.t.TempDir(), name)
	s.output(fmt.Sprintf(`printf '#!/bin/sh\nprintf "%%%%s\\n" "$@" >"$0.new" && mv "$0.new" "$0.args"\n' >'%s' && chmod +x '%[1]s'`, program))
	return program, program + ".args"
}

func TestServeAdmitsOnlyItsOwnPageAndToken(t *testing.T) {
	w := newServed(t).listen("")
	anonymous := func(path string, headers ...string) *http.Request {
		return w.request(path, nil, append(headers, "Authorization", "")...)
	}
	for _, path := range []string{"/api/status", "/metrics", "/openapi.json", "/api/events", "/js/main.js", "/api/status?token=" + w.token} {
		w.check(anonymous(path), 401, "code", "unauthorized")
	}
	w.check(anonymous("/?token=wrong"), 401)
	w.check(anonymous("/health"), 200, "status", "ok")
	w.check(w.request("/api/status", nil, "Authorization", "Bearer "+w.token+"x"), 401)

	traded := w.send(anonymous("/?token=" + w.token))
	cookie := traded.Cookies()[0]
	if _, port, _ := strings.Cut(w.origin[len("http:"):], ":"); traded.Header.Get("Location") != "/" ||
		!cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || !strings.HasSuffix(cookie.Name, port) {
		t.Errorf("the trade gave %v", traded.Header)
	}
	page := w.send(anonymous("/", "Cookie", cookie.Name+"="+cookie.Value))
	if policy := page.Header.Get("Content-Security-Policy"); page.StatusCode != 200 || !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the page gave %d, %v", page.StatusCode, page.Header)
	}
	for _, w := range []*site{w, w.listen("--no-browser --no-auth")} {
		w.check(w.request("/api/stats", nil, "Host", "localhost:9000", "Origin", "http://localhost:9000"), 200)
		w.check(w.request("/", nil, "Sec-Fetch-Site", "cross-site"), 200)
		for _, header := range [][]string{
			{"Host", "rebound.example"}, {"Host", "localhost.example"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", "null"}, {"Sec-Fetch-Site", "same-site"},
		} {
			w.check(w.request("/api/stats", nil, header...), 403, "code", "security_denied")
		}
	}
}

func TestServeKeepsItsTokenAndNamesABusyPort(t *testing.T) {
	s := newServed(t)
	first := s.listen("")
	const file = `"$HOME/.local/share/neuralmind/server-token.json"`
	if again := s.listen(""); len(first.token) < 20 || again.token != first.token || !strings.HasPrefix(s.output("ls -l "+file), "-rw-------") {
		t.Errorf("tokens %q and %q in %s", first.token, again.token, s.output("ls -l "+file))
	}
	first.call("/api/data-locations", nil, 200, "locations", "server-token.json")
	for _, refused := range [][2]string{
		{"neuralmind serve --port " + first.origin[strings.LastIndex(first.origin, ":")+1:], "--port 0"},
		{"neuralmind serve --port 0 missing", "does not exist"},
		{"chmod 644 " + file + "; neuralmind serve --port 0", "other users have access"},
	} {
		if out, err := s.command(refused[0]).CombinedOutput(); err == nil || !strings.Contains(string(out), refused[1]) {
			t.Errorf("%s: %v: %s", refused[0], err, out)
		}
	}
	if s.output("rm " + file); s.listen("").token == first.token {
		t.Error("deleting the file did not change the token")
	}
}

func TestServeGivesTheBrowserATicketThatWorksOnce(t *testing.T) {
	s := newServed(t, "DISPLAY=:none")
	for _, name := range []string{"xdg-open", "open"} {
		program, record := s.recorder(name)
		s.env[0] = "PATH=" + filepath.Dir(program) + ":" + s.env[0][len("PATH="):]
		s.env = append(s.env, strings.ToUpper(name[:1])+"="+record)
	}
	w := s.listen("--host 127.0.0.1")
	path := strings.TrimPrefix(strings.TrimSpace(s.waitFor(`cat "$X" || cat "$O"`)), w.origin)
	if strings.Contains(path, w.token) {
		t.Errorf("the token is on the browser's command line: %s", path)
	}
	w.check(w.request(path, nil, "Authorization", ""), 303)
	w.check(w.request(path, nil, "Authorization", ""), 401)
}

func TestServeRefusesBadRequests(t *testing.T) {
	s, outside := newServed(t), t.TempDir()
	s.output(fmt.Sprintf("echo 'def hidden(): pass' >'%s/secret.py' && ln -s '%[1]s' link", outside))
	w := s.commit().listen("")
	w.call("/api/search?text=cart&no_learn", nil, 409, "code", "index_not_built")
	w.call("/api/facts/invalidate", arguments{"subject": "none"}, 422, "error", "no fact")
	w.call("/api/build", nil, 405, "error", "POST")
	w.call("/api/build", "", 200, "success", "true")
	for path, complaint := range map[string]string{
		"search": `"text" is required`, "search?text=a&text=b": "one value", "search?text=a&n=many": "integer", "search?text=a%00": "NUL",
		"search?text=a&type=poem": "poem", "search?text=%zz": "malformed", "gaps?threshold=NaN": "number",
		"stats?path=" + outside: "not a parameter", "recall?text=a&project=" + outside: "not a parameter", "savings?global": "not a parameter",
		"activity?follow": "not a parameter", "status?print_pipeline": "not a parameter",
		"skeleton?file=" + outside + "/secret.py": "inside the project", "skeleton?file=../x.py": "inside the project",
		"review?file=link/secret.py": "inside the project", "review?base=--output=x": "must name a commit",
	} {
		w.call("/api/"+path, nil, 400, "code", "invalid_request", "error", complaint)
	}
	for _, path := range []string{"why?text=", "show?symbol=", "impact?symbol="} {
		for _, file := range []string{outside + "/secret.py", "link/secret.py"} {
			if body, _ := io.ReadAll(w.send(w.request("/api/"+path+file, nil)).Body); strings.Contains(string(body), "hidden") {
				t.Errorf("%s read %s: %s", path, file, body)
			}
		}
	}
	w.call("/api/search", `{"text":`, 400, "error", "not JSON")
	w.call("/api/search", `["text"]`, 400, "error", "object")
	w.call("/api/search", `{"text":{}}`, 400, "error", "must be text")
	w.call("/api/search", arguments{"text": strings.Repeat("a", 200_000)}, 413, "code", "too_large")
	w.check(w.request("/api/search", "text=a", "Content-Type", "text/plain"), 415)
	w.call("/api/nothing", nil, 404, "error", "openapi.json")
	w.call("/api/lessons/show?id=none", nil, 404, "code", "not_found")
	w.call("/api/impact?symbol=add_taz", nil, 422, "code", "no_answer", "near_misses.0.label", "add_tax")
	w.call("/api/remember", arguments{"text": "--project=/ stays text", "title": `"quoted" too`}, 200, "content", "--project=/ stays", "title", `"quoted" too`)
	s.write("neuralmind-backend.yaml", "security:\n  roles: {}\n")
	for _, path := range []string{"/api/stats", "/api/events", "/metrics"} {
		w.call(path, nil, 403, "code", "security_denied")
	}
}

func TestServeKeepsToAFolderInsideARepository(t *testing.T) {
	w := newServed(t).commit().listen("--no-browser shop")
	w.call("/api/build", "", 200, "project", "shop")
	w.call("/api/skeleton?file=cart.py", nil, 200, "skeleton", "def total")
}

func TestServeEndsAPipelineWithItsRequestAndOnCtrlC(t *testing.T) {
	s := newServed(t, `NEURALMIND_STAGE_LEARN=echo $$ >"$HOME/stage"; exec sleep 600 #`)
	w := s.listen("")
	for _, interrupt := range []bool{false, true} {
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		go func() {
			if response, err := http.DefaultTransport.RoundTrip(w.request("/api/lessons/list", nil).WithContext(ctx)); err == nil {
				response.Body.Close()
			}
		}()
		stage := strings.TrimSpace(s.waitFor(`grep . "$HOME/stage" && rm "$HOME/stage"`))
		if !interrupt {
			hangUp()
		} else if err := w.stop(); err != nil {
			t.Errorf("Ctrl-C gave %v", err)
		}
		s.waitFor("! kill -0 " + stage)
	}
}
