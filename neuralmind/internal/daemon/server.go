package daemon

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/warm"
	"neuralmind/neuralmind/internal/watching"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	maxProjects  = 16
	maxRequest   = 1 << 20
	requestLimit = 15 * time.Second
	// lockPatience outlasts the instant for which a client takes the lock to test it.
	lockPatience = time.Second
	// watchAgain is how long a project is left alone after its watcher ended or could not start.
	watchAgain = time.Minute
)

type server struct {
	token    string
	started  time.Time
	embedder *warm.Embedder
	stop     context.CancelFunc
	group    sync.WaitGroup

	mu sync.Mutex
	// projects holds whether each one's watcher is running.
	projects map[string]bool
}

// serve runs the daemon until ctx ends or a client stops it.
func serve(ctx context.Context, s *command.Session, address string) error {
	if err := os.MkdirAll(filepath.Dir(warm.DaemonFile("lock")), 0o700); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	unlock, err := safefile.Lock(waiting, warm.DaemonFile("lock"))
	if err != nil {
		return fmt.Errorf(`another daemon may be running (%w); see "neuralmind daemon status"`, err)
	}
	defer unlock()
	os.Remove(warm.DaemonFile("json")) // left by one that was killed
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(ctx, func() { listener.Close() })
	srv := &server{token: rand.Text(), started: time.Now(), embedder: &warm.Embedder{Tools: s.Tools}, stop: stop, projects: map[string]bool{}}
	defer srv.embedder.Close()
	srv.embedder.Load()
	if err := srv.announce(listener.Addr()); err != nil {
		return err
	}
	defer os.Remove(warm.DaemonFile("json"))
	for {
		connection, err := listener.Accept()
		if err != nil {
			stop()
			srv.group.Wait()
			return nil
		}
		srv.group.Go(func() { srv.answer(ctx, connection) })
	}
}

func (s *server) announce(address net.Addr) error {
	user, err := settings.LoadUser()
	if err != nil {
		return err
	}
	data, err := json.Marshal(warm.Daemon{PID: os.Getpid(), Address: address.String(), Token: s.token, Embedder: warm.Fingerprint(user)})
	if err != nil {
		return err
	}
	return safefile.Write(warm.DaemonFile("json"), data)
}

func (s *server) answer(ctx context.Context, connection net.Conn) {
	defer connection.Close()
	_ = connection.SetDeadline(time.Now().Add(requestLimit)) // TCP connections always take one
	var request warm.Request
	err := json.NewDecoder(io.LimitReader(connection, maxRequest)).Decode(&request)
	if err != nil || subtle.ConstantTimeCompare([]byte(request.Token), []byte(s.token)) != 1 {
		return
	}
	reply := warm.Reply{Started: s.started, Projects: s.watch(ctx, request.Root)}
	if request.Query != nil {
		if embedded, ok := s.embedder.Embed(ctx, request.Root, *request.Query); ok {
			reply.Query = &embedded
		}
	}
	reply.Warm = s.embedder.Warm()
	_ = json.NewEncoder(connection).Encode(reply) // a client that gave up runs its own embedder
	if request.Stop {
		s.stop()
	}
}

// watch starts watching a built project, and returns those that are watched.
func (s *server) watch(ctx context.Context, root string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.projects[root]; !known && len(s.projects) < maxProjects && filepath.IsAbs(root) && (project.Project{Root: root}).Built() {
		s.projects[root] = true
		s.group.Go(func() { s.follow(ctx, root) })
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.projects)), func(root string) bool { return !s.projects[root] })
}

func (s *server) follow(ctx context.Context, root string) {
	tool := cli.Tool{Name: "neuralmind", Verbs: []cli.Verb{watching.Watch}}
	tool.Run(ctx, []string{watching.Watch.Name, "--quiet", "--no-progress", root}, cli.IO{Out: io.Discard, Err: os.Stderr})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.projects[root] = false
	time.AfterFunc(watchAgain, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.projects, root)
	})
}
