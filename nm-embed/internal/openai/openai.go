// Package openai embeds through a server that speaks the OpenAI embeddings API,
// such as Ollama or llama.cpp.
package openai

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const (
	// maxBatch is the most texts that every known server takes.
	maxBatch = 32
	// workers keeps a server busy while a reply is on its way.
	workers = 2
	// bytesPerToken stands in for the server's tokenizer when texts are cut.
	bytesPerToken  = 5
	maxReply       = 64 << 20
	requestTimeout = 2 * time.Minute

	remedy = "check the server and the [embedder] settings (NEURALMIND_EMBED_URL, NEURALMIND_EMBED_MODEL, NEURALMIND_EMBED_API_KEY)"
)

// Embedder is a client of one server and model.
type Embedder struct {
	settings settings.Embedder
	endpoint string
	model    record.Model
	// dimensions is learned from the first reply.
	dimensions atomic.Int64
	sleep      func(context.Context, time.Duration) error
}

// New returns an embedder for the server in the user's settings.
func New(server settings.Embedder) (*Embedder, error) {
	base, err := url.Parse(server.URL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the embedder's URL is not an http or https address; set it to one such as http://localhost:11434/v1")
	}
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/embeddings")
	public := (&url.URL{Scheme: base.Scheme, Host: base.Host, Path: base.Path}).String()
	// Some servers ignore the model's name, so the address is part of its identity.
	place := sha256.Sum256([]byte(public))
	name := fmt.Sprintf("%s@%x", cmp.Or(server.Model, "default"), place[:4])
	return &Embedder{
		settings: server,
		endpoint: base.JoinPath("embeddings").String(),
		model:    record.Model{Name: embedding.Name(name), URL: public},
		sleep:    sleep,
	}, nil
}

// Capacity is a few requests of modest size.
func (e *Embedder) Capacity() embedding.Capacity {
	return embedding.Capacity{Batch: maxBatch, Workers: workers}
}

type request struct {
	Model  string   `json:"model,omitempty"`
	Input  []string `json:"input"`
	Format string   `json:"encoding_format"`
}

type reply struct {
	Data []struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	} `json:"data"`
}

// Embed sends the texts in one request.
func (e *Embedder) Embed(ctx context.Context, texts []embedding.Text) (embedding.Result, error) {
	vectors, err := e.embed(ctx, texts)
	if err != nil {
		return embedding.Result{}, &embedding.Problem{Cause: fmt.Errorf("%s: %w", e.model.URL, err), Remedy: remedy}
	}
	result := embedding.Result{Model: e.model, Vectors: vectors}
	result.Model.Dimensions = int(e.dimensions.Load())
	return result, nil
}

func (e *Embedder) embed(ctx context.Context, texts []embedding.Text) ([][]float32, error) {
	question := request{Model: e.settings.Model, Format: "float"}
	for _, text := range texts {
		cut := text.Words[:min(len(text.Words), text.MaxTokens*bytesPerToken)]
		// Servers refuse an empty string.
		question.Input = append(question.Input, cmp.Or(strings.ToValidUTF8(cut, ""), "."))
	}
	body, err := json.Marshal(question)
	if err != nil {
		return nil, err
	}
	if body, err = e.postWithRetries(ctx, body); err != nil {
		return nil, err
	}
	return e.decode(body, len(texts))
}

func (e *Embedder) decode(body []byte, count int) ([][]float32, error) {
	var answer reply
	if err := json.Unmarshal(body, &answer); err != nil {
		return nil, fmt.Errorf("the reply is not a list of embeddings: %w", err)
	}
	if len(answer.Data) != count {
		return nil, fmt.Errorf("the reply has %d embeddings for %d texts", len(answer.Data), count)
	}
	vectors := make([][]float32, count)
	for _, item := range answer.Data {
		if item.Index < 0 || item.Index >= count || vectors[item.Index] != nil {
			return nil, fmt.Errorf("the reply has a wrong or repeated index, %d", item.Index)
		}
		if err := embedding.Normalize(item.Embedding); err != nil {
			return nil, err
		}
		size := int64(len(item.Embedding))
		if !e.dimensions.CompareAndSwap(0, size) && e.dimensions.Load() != size {
			return nil, fmt.Errorf("the reply has a vector of %d dimensions after one of %d", size, e.dimensions.Load())
		}
		vectors[item.Index] = item.Embedding
	}
	return vectors, nil
}

// response is a reply that has been read in full.
type response struct {
	status int
	header http.Header
	body   []byte
}

func (e *Embedder) post(ctx context.Context, body []byte) (response, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, requestTimeout, fmt.Errorf("no answer within %v", requestTimeout))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.endpoint, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.settings.APIKey != "" {
		request.Header.Set("Authorization", "Bearer "+e.settings.APIKey)
	}
	answer, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return response{}, failure.Err // The address may hold credentials.
	}
	defer answer.Body.Close()
	body, err = io.ReadAll(io.LimitReader(answer.Body, maxReply))
	return response{answer.StatusCode, answer.Header, body}, err
}
