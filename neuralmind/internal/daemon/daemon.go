// Package daemon is the optional process that keeps the embedder warm and watches projects.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/warm"
	"neuralmind/schema/cli"
	"neuralmind/schema/safefile"
)

const (
	exitNotRunning = 3
	patience       = 20 * time.Second
	pollEvery      = 10 * time.Millisecond
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "daemon",
	Usage:   "start|stop|restart|status",
	Summary: "Keep the model loaded and projects watched, for faster answers",
	Details: `
Nothing needs it. While it runs, questions and prompt hooks use its model
(unless NEURALMIND_NO_DAEMON=1), and it watches each project they are about.
"status" exits 3 if it is not running.`,
	Example: "neuralmind daemon start\nneuralmind daemon status --json",
	New:     command.New[daemon],
}

type daemon struct {
	Host       string `long:"host" value-name:"ADDRESS" default:"127.0.0.1" description:"The loopback address to listen on"`
	Port       uint16 `long:"port" value-name:"N" description:"The port (default: any free one)"`
	Foreground bool   `long:"foreground" description:"With start or restart, run until interrupted"`
	command.Common
	Args struct{ Action string } `positional-args:"yes"`
}

type status struct {
	Running  bool     `json:"running"`
	PID      int      `json:"pid,omitempty"`
	Address  string   `json:"address,omitempty"`
	Uptime   float64  `json:"uptime_seconds"`
	Warm     bool     `json:"model_loaded"`
	Projects []string `json:"projects"`
}

func (c *daemon) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if ip := net.ParseIP(c.Host); c.Host != "localhost" && !ip.IsLoopback() {
		return nil, cli.Usagef("--host %q is not a loopback address; the daemon serves only this machine", c.Host)
	}
	if s.Printing() {
		return nil, cli.Usagef(`the daemon has no pipeline; it keeps nm-embed open, and runs "neuralmind watch"`)
	}
	switch c.Args.Action {
	case "status":
		view, err := ask(ctx, warm.Request{})
		if errors.Is(err, warm.ErrNotRunning) {
			err = cli.Exit(exitNotRunning)
		}
		return view, err
	case "stop":
		return &status{Projects: []string{}}, stop(ctx)
	case "restart":
		if err := stop(ctx); err != nil {
			return nil, err
		}
		return c.start(ctx, s)
	case "start":
		return c.start(ctx, s)
	}
	return nil, cli.Usagef("say what to do: start, stop, restart or status")
}

func ask(ctx context.Context, request warm.Request) (*status, error) {
	view := &status{Projects: []string{}}
	found, err := warm.FindDaemon()
	if err != nil {
		return view, err
	}
	reply, err := found.Call(ctx, request)
	if err != nil {
		return view, fmt.Errorf("the daemon does not answer (%w); end process %d", err, found.PID)
	}
	view.Running, view.PID, view.Address, view.Warm = true, found.PID, found.Address, reply.Warm
	view.Uptime, view.Projects = time.Since(reply.Started).Round(time.Second).Seconds(), append(view.Projects, reply.Projects...)
	return view, nil
}

func stop(ctx context.Context) error {
	if _, err := ask(ctx, warm.Request{Stop: true}); err != nil {
		if errors.Is(err, warm.ErrNotRunning) {
			return nil
		}
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	unlock, err := safefile.Lock(ctx, warm.DaemonFile("lock"))
	if err != nil {
		return fmt.Errorf("the daemon did not stop: %w", err)
	}
	unlock()
	return nil
}

func (c *daemon) start(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(""); err != nil {
		return nil, err
	}
	here := warm.Request{Root: s.Project.Root}
	if view, err := ask(ctx, here); !errors.Is(err, warm.ErrNotRunning) {
		return view, err
	}
	if c.Foreground {
		return nil, serve(ctx, s, net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))))
	}
	exited, err := c.spawn()
	for deadline := time.After(patience); err == nil; {
		select {
		case <-exited:
			if view, err := ask(ctx, here); err == nil { // another start got there first
				return view, nil
			}
			log, _ := safefile.Read(warm.DaemonFile("log"))
			err = errors.New(strings.TrimSpace(strings.TrimPrefix(string(log), "neuralmind: ")))
		case <-deadline:
			err = fmt.Errorf("it did not answer within %v; see %s", patience, warm.DaemonFile("log"))
		case <-time.After(pollEvery):
			if view, err := ask(ctx, here); err == nil {
				return view, nil
			}
		}
	}
	return nil, fmt.Errorf("the daemon did not start: %w", err)
}

func (c *daemon) spawn() (exited chan error, err error) {
	self, err := pipeline.Self()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(warm.DaemonFile("log")), 0o700)
	}
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(warm.DaemonFile("log"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command(self, "daemon", "start", "--foreground", "--host", c.Host, fmt.Sprint("--port=", c.Port))
	cmd.Stderr = log
	pipeline.OwnSession(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited = make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	return exited, nil
}

func (v *status) Text(w *strings.Builder) {
	if !v.Running {
		w.WriteString("The daemon is not running.\n")
		return
	}
	model := "the model is loaded"
	if !v.Warm {
		model = `no model is loaded ("neuralmind doctor" says why)`
	}
	fmt.Fprintf(w, "The daemon is running: process %d, up %v; %s.\n", v.PID, time.Duration(v.Uptime)*time.Second, model)
	for _, root := range v.Projects {
		fmt.Fprintf(w, "Watching %s\n", root)
	}
}
