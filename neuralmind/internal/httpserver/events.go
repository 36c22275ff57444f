package httpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/usage"
	"neuralmind/schema/record"
)

const (
	// backlog is how many past activities a new listener gets.
	backlog   = 50
	keepAlive = 15 * time.Second
	// writeLimit is how long a client may leave an event unread.
	writeLimit = 10 * time.Second
)

// events sends the project's activity as server-sent events. Once its headers arrive, nothing is missed.
func (s *server) events(w http.ResponseWriter, r *http.Request) {
	var activities <-chan record.Activity
	var past []record.Activity
	// The past is read anew for each listener, so that what was cleared or forgotten is not told again.
	_, err := s.sessions.Use(s.project, callOf(r.Context()), s.confined(func(session *command.Session) (_ any, err error) {
		var leave func()
		if activities, leave, err = s.feed.listen(r.Context(), s.follow); err == nil {
			context.AfterFunc(r.Context(), leave)
			past, err = usage.Past(r.Context(), session, backlog)
		}
		return nil, err
	}))
	if err != nil {
		reply(w, nil, err)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	message := "retry: 2000\n\n"
	for _, a := range past {
		message += asEvent(a)
	}
	for send(w, message) == nil {
		select {
		case a, open := <-activities:
			if !open {
				return
			}
			if message = asEvent(a); slices.ContainsFunc(past, func(told record.Activity) bool { return told.ID == a.ID && told.Time == a.Time }) {
				message = ""
			}
		case <-time.After(keepAlive):
			message = ": keep-alive\n\n"
		case <-r.Context().Done():
			return
		}
	}
}

func asEvent(a record.Activity) string {
	data, _ := json.Marshal(a) // it was read from JSON
	return fmt.Sprintf("data: %s\n\n", data)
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
		return nil, usage.Feed{Ready: ready}.Follow(ctx, session, func(a record.Activity) error {
			tell(a)
			return nil
		})
	}))
	return err
}
