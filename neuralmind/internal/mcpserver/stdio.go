package mcpserver

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

// lastAnswers is how long the calls in flight get once the input has ended.
const lastAnswers = 10 * time.Second

const parseError = `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"expected one JSON-RPC message on each line"}}` + "\n"

// stdio sits between the SDK and the pipes. Left alone, the SDK would end the
// session at one bad line, and drop the requests of a script that closes its end at once.
type stdio struct {
	out io.Writer

	mu sync.Mutex
	// unanswered holds the ids of requests in flight.
	unanswered map[string]bool
}

func newStdio(in io.Reader, out io.Writer) mcp.Transport {
	s := &stdio{out: out, unanswered: map[string]bool{}}
	checked, toSDK := io.Pipe()
	go func() {
		s.forward(bufio.NewReader(in), toSDK)
		for deadline := time.Now().Add(lastAnswers); s.busy() && time.Now().Before(deadline); {
			time.Sleep(5 * time.Millisecond)
		}
		toSDK.Close()
	}()
	return &mcp.IOTransport{Reader: checked, Writer: s}
}

func (s *stdio) forward(in *bufio.Reader, toSDK io.Writer) {
	for err := error(nil); err == nil; {
		var line []byte
		line, err = in.ReadBytes('\n')
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) == 0 {
			continue
		}
		message := gjson.ParseBytes(line)
		if !gjson.ValidBytes(line) || !message.IsArray() && message.Get("jsonrpc").Str != "2.0" {
			_, _ = s.Write([]byte(parseError)) // the SDK notices a closed pipe
			continue
		}
		s.note(message)
		if _, err := toSDK.Write(append(line, '\n')); err != nil {
			return
		}
	}
}

func (s *stdio) note(message gjson.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch method, id := message.Get("method").Str, message.Get("id"); {
	case method == "notifications/cancelled":
		delete(s.unanswered, message.Get("params.requestId").String())
	case id.Exists() && method != "" && !strings.HasPrefix(method, "subscriptions/"): // those stay open
		s.unanswered[id.String()] = true
	}
}

func (s *stdio) busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.unanswered) > 0
}

// Write sends one whole message.
func (s *stdio) Write(message []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !gjson.GetBytes(message, "method").Exists() {
		delete(s.unanswered, gjson.GetBytes(message, "id").String())
	}
	return s.out.Write(message)
}

// Close leaves standard output to the process's exit.
func (*stdio) Close() error { return nil }
