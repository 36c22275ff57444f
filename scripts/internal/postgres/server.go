// Package postgres runs a throwaway PostgreSQL server with pgvector, for tests and benchmarks.
package postgres

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Owner is the role that may do anything.
const Owner = "postgres"

// keeper runs the server until its own input closes, and then removes the folder. So
// nothing is left behind, even by a test that is killed.
const keeper = `folder=$1; shift
"$@" >"$folder/log" 2>&1 &
read -r _
kill -QUIT $! 2>/dev/null
wait
rm -rf "$folder"`

// Server listens on a free loopback port, and keeps its data in a temporary folder.
type Server struct {
	// Password is the owner's.
	Password string

	bin, folder, port string
	// account is who runs the server, which refuses to be root. Nil is the caller.
	account *syscall.Credential
	keeper  *exec.Cmd
	leash   io.Closer
}

// Start makes a new server from the programs in bin. Settings are such as "fsync=off".
func Start(bin string, settings ...string) (*Server, error) {
	folder, err := os.MkdirTemp("/tmp", "nm-postgres-") // $TMPDIR may be closed to another account
	if err != nil {
		return nil, err
	}
	s := &Server{Password: rand.Text(), bin: bin, folder: folder}
	if err = s.leaveRoot(); err == nil {
		err = s.create()
	}
	if err == nil {
		err = s.listen(settings)
	}
	if err != nil {
		s.Stop()
		return nil, fmt.Errorf("starting PostgreSQL from %s: %w", bin, err)
	}
	return s, nil
}

// Stop ends the server at once, as a crash would, and deletes its data. It may be called twice.
func (s *Server) Stop() {
	if s.keeper != nil {
		s.leash.Close()
		s.keeper.Wait()
		s.keeper = nil
	}
	os.RemoveAll(s.folder)
}

// URL is the address of a database for a role.
func (s *Server) URL(database, role, password string) string {
	address := url.URL{Scheme: "postgres", User: url.UserPassword(role, password), Host: "127.0.0.1:" + s.port, Path: database, RawQuery: "sslmode=disable"}
	return address.String()
}

// NewDatabase makes an empty database, and returns the owner's address for it.
func (s *Server) NewDatabase(name string) (string, error) {
	_, err := s.SQL("postgres", "CREATE DATABASE "+name)
	return s.URL(name, Owner, s.Password), err
}

// SQL runs statements as the owner, and returns their rows, with "|" between columns.
func (s *Server) SQL(database, statements string) (string, error) {
	psql := s.Client(database)
	psql.Stdin = strings.NewReader(statements)
	return output(psql)
}

// Client is a psql, not yet started, that reads the owner's statements from its input.
func (s *Server) Client(database string) *exec.Cmd {
	psql := exec.Command(filepath.Join(s.bin, "psql"), "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1", s.URL(database, Owner, ""))
	psql.Env = []string{"PGPASSWORD=" + s.Password}
	return psql
}

// leaveRoot hands the folder to another account, if the caller is root.
func (s *Server) leaveRoot() error {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	s.account = &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(s.folder, nobody, nobody)
}

func (s *Server) create() error {
	secret := filepath.Join(s.folder, "password")
	if err := os.WriteFile(secret, []byte(s.Password), 0o644); err != nil {
		return err
	}
	_, err := output(s.command(filepath.Join(s.bin, "initdb"), "--pgdata=data", "--username="+Owner, "--pwfile="+secret,
		"--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"))
	return err
}

func (s *Server) listen(settings []string) (err error) {
	if s.port, err = freePort(); err != nil {
		return err
	}
	args := []string{"-c", keeper, "sh", s.folder, filepath.Join(s.bin, "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", s.port, "-k", ""}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	started := s.command("/bin/sh", args...)
	if s.leash, err = started.StdinPipe(); err != nil {
		return err
	}
	if err := started.Start(); err != nil {
		return err
	}
	s.keeper = started
	for range 600 {
		time.Sleep(50 * time.Millisecond)
		if _, err = s.SQL("postgres", "SELECT 1"); err == nil {
			return nil
		}
	}
	log, _ := os.ReadFile(filepath.Join(s.folder, "log"))
	return errors.Join(err, errors.New(string(log)))
}

// command has a process group of its own, so that Ctrl-C leaves the keeper to clean up.
func (s *Server) command(path string, args ...string) *exec.Cmd {
	command := exec.Command(path, args...)
	command.Dir, command.Env = s.folder, []string{"PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC"}
	command.SysProcAttr = &syscall.SysProcAttr{Credential: s.account, Setpgid: true}
	return command
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}

func output(command *exec.Cmd) (string, error) {
	var problems bytes.Buffer
	command.Stderr = &problems
	data, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", filepath.Base(command.Path), err, &problems)
	}
	return strings.TrimSpace(string(data)), nil
}
