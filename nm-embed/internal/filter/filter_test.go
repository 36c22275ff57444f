package filter

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	header    = `{"type":"stream","version":1}` + "\n"
	end       = `{"type":"end"}` + "\n"
	explained = `{"type":"diagnostic","code":"no_model","reason":"gone","remedy":"find it"}` + "\n"
)

// lengths gives each text a vector that holds its length, after asking before.
type lengths struct {
	batch  int
	before func(text string) error
}

func (l lengths) Capacity() embedding.Capacity { return embedding.Capacity{Batch: l.batch, Workers: 3} }

func (l lengths) Embed(_ context.Context, texts []embedding.Text) (embedding.Result, error) {
	result := embedding.Result{Model: record.Model{Name: "m"}}
	for _, text := range texts {
		if l.before != nil {
			if err := l.before(text.Words); err != nil {
				return result, err
			}
		}
		result.Vectors = append(result.Vectors, []float32{float32(len(text.Words)), 0.123456})
	}
	return result, nil
}

var broken = lengths{1, func(string) error { return &embedding.Problem{Cause: errors.New("gone"), Remedy: "find it"} }}

func query(text string) string { return fmt.Sprintf(`{"type":"query","text":%q}`+"\n", text) }

func answered(text string) string {
	return fmt.Sprintf(`{"type":"query","text":%q,"model":"m","vector":[%d,0.12346]}`+"\n", text, len(text))
}

func run(t *testing.T, embedder embedding.Embedder, input string) (string, error) {
	var out strings.Builder
	err := Run(t.Context(), embedder, strings.NewReader(input), &out)
	return out.String(), err
}

func expect(t *testing.T, embedder embedding.Embedder, input, want string) {
	t.Helper()
	if got, err := run(t, embedder, input); got != want || err != nil {
		t.Errorf("got %v and\n%swant\n%s", err, got, want)
	}
}

func TestOnlyRecordsThatAskChange(t *testing.T) {
	untouched := `{"type":"chunk","text":"\"embed\":true"}
{"type":"chunk", "embed":false,"inner":{"embed":true}}
{"type":"query","text":"a","model":"other","vector":[1]}
`
	expect(t, lengths{batch: 1}, untouched, untouched)
	expect(t, lengths{batch: 1}, "", "")
	expect(t, lengths{batch: 1},
		"\ufeff"+`{"x": 1.50, "type":"note","embed": true,"text":"ab"}`+"\r\n"+`{"type":"query","model":"","vector":null,"text":"a"}`,
		`{"x": 1.50, "type":"note","embed": true,"text":"ab","model":"m","vector":[2,0.12346]}`+"\n"+answered("a"))
}

func TestOrderIsKeptForAnyBatchSize(t *testing.T) {
	var input, want strings.Builder
	for i := range 500 {
		text, other := strings.Repeat("a", i), fmt.Sprintf(`{"type":"other","n":%d}`+"\n", i)
		input.WriteString(query(text) + strings.Repeat(other, i%3))
		want.WriteString(answered(text) + strings.Repeat(other, i%3))
	}
	for _, batch := range []int{1, 7, 32} {
		expect(t, lengths{batch: batch}, header+input.String()+end, header+want.String()+end)
	}
}

func TestOrderIsKeptWhenALaterTextFinishesFirst(t *testing.T) {
	second := make(chan struct{})
	expect(t, lengths{1, func(text string) error {
		if text == "a" {
			<-second
		} else {
			close(second)
		}
		return nil
	}}, query("a")+query("bb"), answered("a")+answered("bb"))
}

func TestEachLineIsAnsweredWhileInputStaysOpen(t *testing.T) {
	in, feed := io.Pipe()
	drain, out := io.Pipe()
	done := make(chan error)
	go func() { done <- Run(t.Context(), lengths{batch: 32}, in, out) }()
	lines := bufio.NewReader(drain)
	for _, step := range [][2]string{{header, header}, {query("a"), answered("a")}, {end, end}, {query("bb"), answered("bb")}} {
		io.WriteString(feed, step[0])
		if got, _ := lines.ReadString('\n'); got != step[1] {
			t.Errorf("got %q, want %q", got, step[1])
		}
	}
	feed.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
}

func TestAFailureIsExplainedOnceAndOnlyIfItMatters(t *testing.T) {
	queries := strings.Repeat(query("a"), 50)
	expect(t, broken, header+queries+end, header+queries+explained+end)
	expect(t, broken, queries, queries+explained)
	expect(t, broken, header+end, header+end)
}

func TestBadInputFailsWithoutAnEnd(t *testing.T) {
	for input, want := range map[string]string{
		header + query("a"):                               stream.ErrTruncated.Error(),
		header + header + end:                             "line 2: a second stream",
		header + "nonsense\n" + end:                       "line 2: expected one JSON object",
		header + `{"type":"query","text":7}` + "\n" + end: `line 2: bad "query" record`,
		`{"type":"stream","version":9}` + "\n" + end:      "version 9",
	} {
		got, err := run(t, lengths{batch: 1}, input)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(got, end) {
			t.Errorf("%q gave %q and %v", input, got, err)
		}
	}
	if err := Run(t.Context(), broken, iotest.ErrReader(io.ErrClosedPipe), io.Discard); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %v", err)
	}
}
