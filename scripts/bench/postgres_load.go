package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	manyClients = 16
	// timedSearches is how many searches the clients of one row share.
	timedSearches = 48
	searchLine    = `"$0/$1" search | "$0/nm-select" rank --top 10 | "$0/$1" get`
)

// latencies times searches of one set, from questions that already have their vectors.
func (x sharedIndex) latencies(s sharedSet) (*table, error) {
	t := &table{title: "Searching " + s.Name + " in the shared index", columns: []string{"Back end", "Clients", "Publications meanwhile", "p50, ms", "p95, ms"}}
	questions, err := x.embedded(s)
	if err != nil {
		return nil, err
	}
	for _, row := range []struct {
		label, tool, root string
		env               []string
	}{
		{"Local", "nm-index", s.built, nil},
		{"PostgreSQL, warm client cache", "nm-index-pg", s.clone, nil},
		{"PostgreSQL, no client cache", "nm-index-pg", s.clone, []string{"NEURALMIND_SHARED_CACHE_MB=0"}},
	} {
		shell := s.driver.with(row.env...)
		shell.path, shell.home = "bash", row.root
		search := func(i int) error {
			command := shell.command("-o", "pipefail", "-c", searchLine, x.Bin, row.tool)
			command.Stdin = bytes.NewReader(questions[i%len(questions)])
			_, err := output(command)
			return err
		}
		for _, clients := range []int{1, manyClients} {
			x.progress("%s: %d clients", row.label, clients)
			var seconds []float64
			published, err := x.whilePublishing(s, func() (err error) {
				seconds, err = timeClients(clients, search)
				return err
			})
			if err != nil {
				return nil, err
			}
			t.add(row.label, fmt.Sprint(clients), fmt.Sprint(published), percentile(seconds, 50), percentile(seconds, 95))
		}
	}
	t.note("Each row is %d runs of search, rank and get as new processes, each with a new connection over loopback. The question's vector is made beforehand.", timedSearches)
	t.note("The server's buffers are warm. Clients, server and a publisher, which publishes the index under one new name after another, share the machine's cores.")
	return t, nil
}

// embedded returns each question as a record with its vector. Without a header, it is about the working directory.
func (x sharedIndex) embedded(s sharedSet) (questions [][]byte, err error) {
	var input []byte
	for _, question := range s.Questions {
		if input, err = stream.Append(input, record.Query{Text: question.Text}); err != nil {
			return nil, err
		}
	}
	embedder := x.tool(s, "nm-embed").command()
	embedder.Stdin = bytes.NewReader(input)
	lines, err := output(embedder)
	for line := range bytes.Lines(lines) {
		if bytes.HasPrefix(line, []byte(`{"type":"query"`)) {
			questions = append(questions, line)
		}
	}
	if err == nil && len(questions) != len(s.Questions) {
		err = fmt.Errorf("%d of %d questions were embedded", len(questions), len(s.Questions))
	}
	return questions, err
}

func (x sharedIndex) tool(s sharedSet, name string) program {
	tool := s.driver.program
	tool.path = filepath.Join(x.Bin, name)
	return tool
}

// whilePublishing publishes again and again until work is done, and says how often.
func (x sharedIndex) whilePublishing(s sharedSet, work func() error) (published int, err error) {
	working, done := context.WithCancel(x.ctx)
	var publisher sync.WaitGroup
	publisher.Go(func() {
		for ; working.Err() == nil && err == nil; published++ {
			_, err = x.tool(s, "nm-index-pg").output("publish", s.built, fmt.Sprint("--repository=load-", time.Now().UnixNano()))
		}
	})
	workErr := work()
	done()
	publisher.Wait()
	return published, errors.Join(workErr, err)
}

// timeClients has each client search without a pause, and returns the sorted times.
func timeClients(clients int, search func(i int) error) ([]float64, error) {
	seconds, failures := make([]float64, timedSearches), make([]error, clients)
	var running sync.WaitGroup
	for client := range clients {
		running.Go(func() {
			for i := client; i < timedSearches && failures[client] == nil; i += clients {
				start := time.Now()
				failures[client] = search(i)
				seconds[i] = time.Since(start).Seconds()
			}
		})
	}
	running.Wait()
	slices.Sort(seconds)
	return seconds, errors.Join(failures...)
}

func percentile(sorted []float64, p int) string {
	return fmt.Sprintf("%.0f", 1000*sorted[(len(sorted)*p+99)/100-1])
}
