// Package complete is "nm-embed complete": text from the language model that the user configured.
package complete

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

const (
	maxReply       = 1 << 20
	requestTimeout = 5 * time.Minute
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "complete",
	Summary: "Have your own language model answer prompts",
	Details: `
Adds "text" to each completion record, from the OpenAI-compatible server in the
[local_models] table of your config.toml. There is no default server.`,
	Example: `echo '{"type":"completion","prompt":"Say hello."}' | nm-embed complete`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

func (*command) Run(ctx context.Context, std cli.IO) error {
	model, err := settings.LoadLanguageModel()
	if err != nil {
		return err
	}
	if !model.Enabled {
		return fmt.Errorf("no language model is enabled; set enabled, endpoint and model under [local_models] in %s", settings.UserPath())
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeCompletion {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(c record.Completion) (err error) {
			if c.Text, err = ask(ctx, model, c.Prompt); err != nil {
				return fmt.Errorf("%w; check the server and [local_models] in %s", err, settings.UserPath())
			}
			pipe.Emit(c)
			return nil
		})
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

func ask(ctx context.Context, model settings.LanguageModel, prompt string) (string, error) {
	request, err := newRequest(ctx, model, prompt)
	if err != nil {
		return "", err
	}
	// Source goes to the address that the user named, and to none that it redirects to.
	client := http.Client{Timeout: requestTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the language model's server answered %s", response.Status)
	}
	var reply struct{ Choices []struct{ Message message } }
	if json.NewDecoder(io.LimitReader(response.Body, maxReply)).Decode(&reply) != nil || len(reply.Choices) == 0 {
		return "", errors.New("the server's answer is not a chat completion")
	}
	text := reply.Choices[0].Message.Content
	if _, answer, reasoned := strings.Cut(text, "</think>"); reasoned {
		return answer, nil
	}
	return text, nil
}

func newRequest(ctx context.Context, model settings.LanguageModel, prompt string) (*http.Request, error) {
	base, err := url.Parse(model.Endpoint)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the endpoint is not an http or https address")
	}
	if base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions"); base.Path == "" {
		base.Path = "/v1"
	}
	body, err := json.Marshal(struct {
		Model    string    `json:"model"`
		Messages []message `json:"messages"`
	}{model.Model, []message{{"user", prompt}}})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, base.JoinPath("chat/completions").String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if model.APIKey != "" {
		request.Header.Set("Authorization", "Bearer "+model.APIKey)
	}
	return request, nil
}
