package main

import (
	"errors"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// soakServer is an agent's MCP server, which lasts until it is killed.
type soakServer struct {
	*mcp.ClientSession
	call       int
	complaints strings.Builder
}

// callTool starts a server if there is none, as an agent would, and reports whether the tool succeeded.
func (a *agent) callTool(tool string, args arguments) bool {
	if a.server == nil && !a.openServer() {
		return false
	}
	var result *mcp.CallToolResult
	var err error
	call := a.server.call
	a.underFire(call, func() {
		result, err = a.server.CallTool(a.t.Context(), &mcp.CallToolParams{Name: "neuralmind_" + tool, Arguments: args})
	})
	if err != nil {
		a.closeServer()
		return a.judge(tool, call, "", err).ok
	}
	if result.IsError {
		err = errors.New("the tool gave an error")
	}
	return a.judge(tool, call, result.Content[0].(*mcp.TextContent).Text, err).ok
}

func (a *agent) openServer() bool {
	cmd, call := a.command("mcp")
	server := &soakServer{call: call}
	cmd.Stderr = &server.complaints
	var err error
	transport := &mcp.CommandTransport{Command: cmd, TerminateDuration: soakPatience}
	if server.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: a.name}, nil).Connect(a.t.Context(), transport, nil); err == nil {
		a.server = server
	}
	return a.judge("mcp", call, "", err).ok
}

func (a *agent) closeServer() {
	if server := a.server; server != nil {
		err := server.Close()
		a.judge("mcp", server.call, server.complaints.String(), err)
		a.server = nil
	}
}

func (a *agent) readByServer() {
	a.callTool("query", arguments{"question": "who makes and runs things?"})
	a.callTool(a.oneOf("search", "recall", "query_decisions"), arguments{"query": "duty"})
}

func (a *agent) writeByServer() {
	tool := a.oneOf("remember", "record_decision", "facts_add")
	a.writes.try(tool, func(mark string) bool {
		return a.callTool(tool, map[string]arguments{
			"remember":        {"text": "The duty has rule " + mark},
			"record_decision": {"title": mark, "rationale": "It was agreed", "files_affected": []string{"duty.py"}},
			"facts_add":       {"subject": "duty", "predicate": "follows", "object": mark},
		}[tool])
	})
}

// soakWatcher is "neuralmind watch". It may have ended: killed, or because the checkout had one.
type soakWatcher struct {
	*exec.Cmd
	said  strings.Builder
	ended chan struct{}
}

func (a *agent) startWatcher() {
	a.stopWatcher()
	w := &soakWatcher{ended: make(chan struct{})}
	w.Cmd, _ = a.command("watch --debounce 0.05")
	w.Stdout, w.Stderr = &w.said, &w.said
	if err := w.Start(); err != nil {
		a.t.Error(err)
		return
	}
	go func() {
		w.Wait()
		close(w.ended)
	}()
	a.watcher = w
}

func (a *agent) stopWatcher() {
	if a.watcher == nil {
		return
	}
	a.watcher.Process.Signal(syscall.SIGTERM)
	select {
	case <-a.watcher.ended:
		a.expectCalm("watch", a.watcher.said.String())
	case <-time.After(soakPatience):
		a.t.Error("the watcher does not stop")
	}
	a.watcher = nil
}

func (a *agent) startDaemon() { a.run("daemon start", "") }
