// Package gitobject reads what git stores: commits, trees and the versions of files.
package gitobject

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"neuralmind/schema/git"
)

// Object is what git stores under an id. One that is missing has no id.
type Object struct {
	ID, Type string
	// Data is nil for an object over the limit.
	Data []byte
}

// Reader reads a repository's objects through one process.
type Reader struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	limit   int64
}

// Open starts reading objects of at most limit bytes.
func Open(ctx context.Context, top string, limit int64) (*Reader, error) {
	command := git.Command(ctx, top, top, "cat-file", "--batch")
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	return &Reader{command, in, bufio.NewReader(out), limit}, cmp.Or(inErr, outErr, command.Start())
}

// Read returns the object that a name such as "HEAD:path" stands for.
func (r *Reader) Read(name string) (object Object, err error) {
	if strings.ContainsAny(name, "\r\n") {
		return object, nil
	}
	_, writeErr := fmt.Fprintln(r.in, name)
	header, err := r.out.ReadString('\n')
	if err = cmp.Or(writeErr, err); err != nil {
		return object, fmt.Errorf("git could not read %s: %w", name, err)
	}
	var size int64
	if _, err := fmt.Sscanf(header, "%s %s %d\n", &object.ID, &object.Type, &size); err != nil {
		return Object{}, nil
	}
	var content bytes.Buffer
	into := io.Writer(&content)
	if size > r.limit {
		into = io.Discard
	}
	_, err = io.CopyN(into, r.out, size+1)
	object.Data = bytes.TrimSuffix(content.Bytes(), []byte("\n"))
	return object, err
}

// Close ends the process.
func (r *Reader) Close() error { return cmp.Or(r.in.Close(), r.command.Wait()) }
