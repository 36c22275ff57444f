package browser

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// Server is a running "serve" command.
type Server struct {
	// URL is the address that it printed, with its token. Origin is its scheme, host and port.
	URL, Origin string
	command     *exec.Cmd
}

// Serve starts a "serve" command, and waits for it to print its address.
func Serve(command *exec.Cmd) (*Server, error) {
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	command.Stdout, command.Stderr = input, input
	if err := errors.Join(command.Start(), input.Close(), output.SetReadDeadline(time.Now().Add(Patience))); err != nil {
		return nil, errors.Join(err, output.Close())
	}
	server := &Server{command: command}
	err = server.readAddress(output)
	go drain(output)
	if err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return server, nil
}

func (s *Server) readAddress(output io.Reader) error {
	address := regexp.MustCompile(`(http://[^/\s]+)/\S*token=\S+`)
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := address.FindStringSubmatch(lines.Text()); match != nil {
			s.URL, s.Origin = match[0], match[1]
			return nil
		}
		fmt.Fprintln(&said, lines.Text())
	}
	return fmt.Errorf("%s printed no address:\n%s", s.command, &said)
}

// drain keeps the server from blocking on what it prints later.
func drain(output *os.File) {
	defer output.Close()
	output.SetReadDeadline(time.Time{})
	io.Copy(io.Discard, output)
}

// Close asks the server to stop, and fails unless it does so cleanly.
func (s *Server) Close() error {
	s.command.Process.Signal(syscall.SIGTERM) // Wait reports on one that has ended already
	defer time.AfterFunc(Patience, func() { s.command.Process.Kill() }).Stop()
	if err := s.command.Wait(); err != nil {
		return fmt.Errorf("%s: %w", s.command, err)
	}
	return nil
}
