package httpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/usage"
	"neuralmind/schema/record"
)

const (
	keepAlive = 15 * time.Second
	// writeLimit is how long a client may leave an event unread.
	writeLimit = 10 * time.Second
)

// events sends the project's activity as server-sent events. Once its headers arrive, nothing is missed.
func (s *server) events(w http.ResponseWriter, r *http.Request) {
	// Listeners share one feed, so each is admitted apart from it.
	if _, err := s.sessions.Use(s.project, callOf(r.Context()), func(*command.Session) (any, error) { return nil, nil }); err != nil {
		reply(w, nil, err)
		return
	}
	activities, leave, err := s.feed.listen(r.Context(), s.follow)
	if err != nil {
		reply(w, nil, err)
		return
	}
	defer leave()
	w.Header().Set("Content-Type", "text/event-stream")
	for message := "retry: 2000\n\n"; send(w, message) == nil; {
		select {
		case a, open := <-activities:
			if !open {
				return
			}
			data, _ := json.Marshal(a) // it was read from JSON
			message = fmt.Sprintf("data: %s\n\n", data)
		case <-time.After(keepAlive):
			message = ": keep-alive\n\n"
		case <-r.Context().Done():
			return
		}
	}
}

func send(w http.ResponseWriter, message string) error {
	connection := http.NewResponseController(w)
	if err := connection.SetWriteDeadline(time.Now().Add(writeLimit)); err != nil {
		return err
	}
	if _, err := io.WriteString(w, message); err != nil {
		return err
	}
	return connection.Flush()
}

// follow takes no turn among the commands, since it would never give it back.
func (s *server) follow(ctx context.Context, ready func(), tell func(record.Activity)) error {
	_, err := s.sessions.Own(s.confined(func(session *command.Session) (any, error) {
		return nil, usage.Feed{Last: backlog, Ready: ready}.Follow(ctx, session, func(a record.Activity) error {
			tell(a)
			return nil
		})
	}))
	return err
}
