package openai

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	maxRetries = 2
	firstDelay = 500 * time.Millisecond
	// maxDelay is the longest wait that a server may ask for.
	maxDelay = time.Minute
)

func (e *Embedder) postWithRetries(ctx context.Context, body []byte) ([]byte, error) {
	for retries := 0; ; retries++ {
		answer, err := e.post(ctx, body)
		if err != nil || answer.status == http.StatusOK {
			return answer.body, err
		}
		delay := answer.delay(retries)
		if retries == maxRetries || !answer.worthRetrying() || delay > maxDelay {
			return nil, fmt.Errorf("the server answered %d: %.300q", answer.status, e.withoutKey(answer.message()))
		}
		if err := e.sleep(ctx, delay); err != nil {
			return nil, err
		}
	}
}

func (r response) worthRetrying() bool {
	if advice, err := strconv.ParseBool(r.header.Get("X-Should-Retry")); err == nil {
		return advice
	}
	switch r.status {
	case http.StatusRequestTimeout, http.StatusConflict:
		return true
	case http.StatusTooManyRequests:
		return !bytes.Contains(r.body, []byte("insufficient_quota"))
	}
	// llama.cpp reports an over-long text as its own failure.
	return r.status >= http.StatusInternalServerError && !bytes.Contains(r.body, []byte("too large to process"))
}

func (r response) delay(retries int) time.Duration {
	after := r.header.Get("Retry-After")
	for _, asked := range []string{r.header.Get("Retry-After-Ms") + "ms", after + "s"} {
		if delay, err := time.ParseDuration(asked); err == nil {
			return delay
		}
	}
	if date, err := http.ParseTime(after); err == nil {
		return time.Until(date)
	}
	delay := firstDelay << retries
	return delay - rand.N(delay/4)
}

// message finds the explanation in any of the error bodies that servers use.
func (r response) message() string {
	fields := gjson.GetManyBytes(r.body, "error.message", "error", "message")
	return cmp.Or(fields[0].Str, fields[1].Str, fields[2].Str, strings.TrimSpace(string(r.body)), http.StatusText(r.status))
}

// withoutKey guards against servers that quote the key they were sent.
func (e *Embedder) withoutKey(message string) string {
	if e.settings.APIKey == "" {
		return message
	}
	return strings.ReplaceAll(message, e.settings.APIKey, "[key]")
}

func sleep(ctx context.Context, delay time.Duration) error {
	select {
	case <-time.After(delay):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
