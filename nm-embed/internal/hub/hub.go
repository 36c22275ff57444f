// Package hub downloads pinned files from Hugging Face.
package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/safefile"
)

const (
	defaultEndpoint = "https://huggingface.co"
	// A slow download goes on for as long as bytes keep coming.
	defaultPatience = 30 * time.Second
	// lockTimeout bounds the wait for another process's download.
	lockTimeout = 15 * time.Minute
)

// File is one file of a repository, known by its content.
type File struct {
	// Path is relative to the repository. The copy keeps only its last part.
	Path   string
	Size   int64
	SHA256 string
}

// In returns where the file's copy lies in folder.
func (f File) In(folder string) string { return filepath.Join(folder, path.Base(f.Path)) }

// Repository is some files of a model at one revision.
type Repository struct {
	Name, Revision string
	Files          []File
}

// Client downloads from one hub.
type Client struct {
	Endpoint string
	// Patience is the longest that the server may stay silent.
	Patience time.Duration
}

// NewClient returns a client for the hub that HF_ENDPOINT names, or the public one.
func NewClient() Client {
	endpoint := cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), defaultEndpoint)
	return Client{Endpoint: strings.TrimRight(endpoint, "/"), Patience: defaultPatience}
}

// Offline reports whether the user has told Hugging Face's clients to make no requests.
func Offline() bool {
	value := cmp.Or(os.Getenv("HF_HUB_OFFLINE"), os.Getenv("TRANSFORMERS_OFFLINE"))
	return slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(strings.TrimSpace(value)))
}

// Fetch downloads into folder the files that are missing or damaged there.
// A file appears only once it is whole and checked, and one process downloads at a time.
func (c Client) Fetch(ctx context.Context, repository Repository, folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	unlock, err := Claim(waiting, folder)
	if err != nil {
		return fmt.Errorf("waiting for another download: %w", err)
	}
	defer unlock()
	for _, file := range repository.Files {
		if sum, err := Checksum(file.In(folder)); err == nil && sum == file.SHA256 {
			continue
		}
		address := strings.Join([]string{c.Endpoint, repository.Name, "resolve", repository.Revision, file.Path}, "/")
		err := safefile.Replace(file.In(folder), func(w io.Writer) error { return c.download(ctx, address, file, w) })
		if err != nil {
			return fmt.Errorf("downloading %s of %s: %w", file.Path, repository.Name, err)
		}
	}
	return nil
}

// Claim locks a folder for writing, and removes what interrupted writers left in it.
func Claim(ctx context.Context, folder string) (unlock func(), err error) {
	unlock, err = safefile.Lock(ctx, filepath.Join(folder, "lock"))
	if err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(folder) // Leftovers only waste space.
	for _, entry := range entries {
		if leftover, _ := filepath.Match(safefile.TempPattern, entry.Name()); leftover {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	return unlock, nil
}

func (c Client) download(ctx context.Context, address string, file File, to io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(c.Patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", c.Patience)) })
	defer silence.Stop()
	body, err := get(ctx, address)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer body.Close()
	hash := sha256.New()
	progress := writerFunc(func() { silence.Reset(c.Patience) })
	if _, err := io.Copy(io.MultiWriter(to, hash, progress), io.LimitReader(body, file.Size+1)); err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	if hex.EncodeToString(hash.Sum(nil)) != file.SHA256 {
		return errors.New("what arrived does not have the expected checksum")
	}
	return nil
}

func get(ctx context.Context, address string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("HF_ENDPOINT is not a URL")
	}
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, failure.Err // The address may hold credentials.
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, fmt.Errorf("%s answered %s", response.Request.URL.Host, response.Status)
	}
	return response.Body, nil
}

// writerFunc is a writer that calls a function at each write and keeps nothing.
type writerFunc func()

func (f writerFunc) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}

// Checksum returns the SHA-256 of a file, in hexadecimal.
func Checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
