// Package httpserver is the door by which the page and other programs call the driver's commands.
//
// A route turns a request into a command line, runs that command's own
// declaration, and answers with the command's JSON.
package httpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"neuralmind/neuralmind/internal/launch"
	"neuralmind/neuralmind/internal/page"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

const (
	idleLimit = 2 * time.Minute
	// stopLimit is how long Ctrl-C waits for clients that are slow to read.
	stopLimit = 2 * time.Second
)

// Command runs the server.
type Command struct{ launch.ServeOptions }

// server is what all requests share.
type server struct {
	project  project.Project
	editor   string
	started  time.Time
	feed     feed
	sessions *serving.Sessions
	// running holds a value for each command that runs.
	running chan struct{}
}

// Run serves until the process is interrupted.
func (c *Command) Run(ctx context.Context, std cli.IO) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	p, err := project.Find(cmp.Or(c.Args.Path, c.Project))
	if err != nil {
		return err
	}
	listener, err := c.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	gate, err := newGate(c.Host, listener.Addr().(*net.TCPAddr), c.NoAuth)
	if err != nil {
		return err
	}
	// Commands look for a file in the working directory before they look in the project.
	if err := os.Chdir(p.Root); err != nil {
		return err
	}
	s := &server{project: p, editor: c.Editor, started: time.Now(), sessions: serving.NewSessions(), running: make(chan struct{}, maxRunning)}
	defer s.sessions.Close()
	defer s.feed.close()
	if err := c.announce(std, p, gate); err != nil {
		return err
	}
	return serve(ctx, listener, s.handler(gate))
}

func (c *Command) listen() (net.Listener, error) {
	if c.Host == "" {
		return nil, cli.Usagef("--host is empty; leave it out to serve this machine alone")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))))
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf(`port %d is in use, perhaps by another "neuralmind serve"; stop that, or add --port 0 for any free port`, c.Port)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --host or --port", err)
	}
	return listener, nil
}

// announce prints the address alone on standard output, where a script can read it.
func (c *Command) announce(std cli.IO, p project.Project, gate *gate) error {
	fmt.Fprintf(std.Err, "Serving %s until Ctrl-C, at\n", cli.Printable(p.Root))
	if _, err := fmt.Fprintln(std.Out, gate.link(gate.token)); err != nil {
		return err
	}
	if !gate.address.IP.IsLoopback() {
		who := "the token and your code cross the network unencrypted"
		if c.NoAuth {
			who = "with --no-auth anyone there can read your code and change its memory"
		}
		fmt.Fprintf(std.Err, "warning: other machines can reach %s, and %s; an SSH tunnel to 127.0.0.1 is safer\n", cli.Printable(c.Host), who)
	}
	if !c.NoBrowser {
		go func() {
			if err := openBrowser(gate.link(gate.ticket)); err != nil {
				fmt.Fprintf(std.Err, "note: no browser was opened (%v); open the address yourself\n", err)
			}
		}()
	}
	return nil
}

func (s *server) handler(gate *gate) http.Handler {
	mux := http.NewServeMux()
	for _, r := range routes() {
		mux.Handle(r.path, asTool(r.path, r.writes, s.answer(r)))
	}
	meter := newMeter(s)
	for _, e := range s.endpoints(meter) {
		mux.Handle(e.path, asTool(e.path, e.method == http.MethodPost && e.path != "/recall", only(e.handler, e.method)))
	}
	mux.Handle("/api/", replying(func(r *http.Request) (any, error) {
		return nil, serving.Fail(serving.CodeNotFound, "%s is no route; /openapi.json lists them", r.URL.Path)
	}))
	mux.Handle("/", only(http.FileServerFS(page.Files()), http.MethodGet, http.MethodHead))
	return meter.watch(mux, gate.guard(mux))
}

// serve returns once ctx has ended, and with it every request.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	web := &http.Server{
		Handler: handler, ReadHeaderTimeout: serving.HeaderLimit, IdleTimeout: idleLimit,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.Background(), stopLimit)
	defer cancel()
	if web.Shutdown(patience) != nil {
		return web.Close()
	}
	return nil
}
