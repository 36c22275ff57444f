package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

const (
	// vectorPoll is how often a search looks for vectors. Each look takes a few milliseconds from the embedder.
	vectorPoll     = 100 * time.Millisecond
	vectorPatience = 10 * time.Minute
)

// mcpClient talks to a server over its standard input and output.
type mcpClient struct {
	in  io.WriteCloser
	out *json.Decoder
	// wait returns once the server has ended.
	wait func() error
}

func startMCP(p program, root string) (c mcpClient, err error) {
	server := p.command("mcp")
	server.Dir, c.wait = root, server.Wait
	if c.in, err = server.StdinPipe(); err != nil {
		return c, err
	}
	out, err := server.StdoutPipe()
	if err != nil {
		return c, err
	}
	if c.out, err = json.NewDecoder(out), server.Start(); err != nil {
		return c, err
	}
	if _, err = c.call("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`); err != nil {
		return c, errors.Join(err, c.close())
	}
	return c, nil
}

func (c mcpClient) call(method, params string) (reply json.RawMessage, err error) {
	if _, err = fmt.Fprintf(c.in, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`+"\n", method, params); err == nil {
		err = c.out.Decode(&reply)
	}
	return reply, err
}

func (c mcpClient) close() error { return errors.Join(c.in.Close(), c.wait()) }

// warmSearch times one call of a server that is already running, from request to reply.
func (s scratch) warmSearch(server mcpClient) trial {
	return func(round int) (float64, error) {
		question, _ := json.Marshal(s.question(round)) // strings always encode
		start := time.Now()
		reply, err := server.call("tools/call", fmt.Sprintf(`{"name":"neuralmind_search","arguments":{"query":%s}}`, question))
		if err != nil {
			return 0, err
		}
		return time.Since(start).Seconds(), s.answered(reply)
	}
}

func measureLatency(b *bench) (_ *table, err error) {
	m, python, version, err := b.builtAgainstPython()
	if err != nil {
		return nil, err
	}
	semble, err := b.semble()
	if err != nil {
		return nil, err
	}
	other, err := b.match(suite.NeuralMind40, "click", "semble")
	if err != nil {
		return nil, err
	}
	t := &table{title: "Questions on click's src/click", columns: []string{"Work", "NeuralMind in Go", "Peer", "Ratio"}}
	t.note("The median and range of %d interleaved runs, after one to warm the file cache. Every index is built, with all its vectors.", b.Runs)
	t.note("The MCP search checks the tree for changes, and its server is idle while the peer runs. %s", semble.modelNote)
	err = b.compare(t, "Cold query, beside semble "+semble.version, m.our.coldQuery(m.driver.program), func(round int) (float64, error) {
		return other.peer.timeAnswer(semble.program, "search", other.peer.question(round), other.peer.root)
	})
	if err != nil {
		return nil, err
	}
	server, err := startMCP(m.driver.program, m.our.root)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, server.close()) }()
	return t, b.compare(t, "Warm MCP search, beside a cold query of the Python NeuralMind "+version, m.our.warmSearch(server), m.peer.coldQuery(python))
}

// untilSignals builds from nothing, and returns the seconds until a search gives each signal in turn.
func (s scratch) untilSignals(driver ours, signals ...string) (seconds []float64, err error) {
	request, _ := json.Marshal(map[string]string{"type": record.TypeQuery, "text": s.question(0)}) // strings always encode
	if request, err = s.runTool(driver, request, "nm-embed"); err != nil {
		return nil, err
	}
	if err := s.reset(); err != nil {
		return nil, err
	}
	start := time.Now()
	if _, err := driver.output("build", s.root); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, stopBackground(s.root)) }()
	for ; time.Since(start) < vectorPatience; time.Sleep(vectorPoll) {
		hits, err := s.runTool(driver, request, "nm-index", "search")
		if err != nil {
			return nil, err
		}
		for bytes.Contains(hits, fmt.Appendf(nil, "%q:", signals[len(seconds)])) {
			if seconds = append(seconds, time.Since(start).Seconds()); len(seconds) == len(signals) {
				return seconds, nil
			}
		}
	}
	return nil, fmt.Errorf("no search of %s gave %s within %v", s.root, signals[len(seconds)], vectorPatience)
}

func (s scratch) runTool(driver ours, input []byte, tool string, args ...string) ([]byte, error) {
	driver.path = filepath.Join(filepath.Dir(driver.path), tool)
	command := driver.command(args...)
	command.Dir, command.Stdin = s.root, bytes.NewReader(input)
	return output(command)
}

func measureVectors(b *bench) (*table, error) {
	python, version, err := b.pythonNeuralMind()
	if err != nil {
		return nil, err
	}
	t := &table{title: "Time until vectors help", columns: []string{"Project", "Cards", "Own code", "Python NeuralMind " + version + ", whole build"}}
	t.note("From the start of a first build until a search uses those vectors, which takes nine tenths of them: the median and range of %d interleaved runs.", b.Runs)
	for _, set := range [][2]string{{suite.NeuralMind40, "click"}, {suite.Semble, "gin"}} {
		m, err := b.match(set[0], set[1], "python")
		if err != nil {
			return nil, err
		}
		var cards, code, theirs []float64
		for round := range b.Runs {
			b.progress("vectors of %s: round %d of %d", set[1], round+1, b.Runs)
			ours, err := m.our.untilSignals(m.driver, record.SignalCard, record.SignalVectorBest)
			if err != nil {
				return nil, err
			}
			build, err := m.peer.freshBuild(python)(round)
			if err != nil {
				return nil, err
			}
			cards, code, theirs = append(cards, ours[0]), append(code, ours[1]), append(theirs, build)
		}
		t.add(set[1], spread(cards), spread(code), spread(theirs))
	}
	return t, nil
}
