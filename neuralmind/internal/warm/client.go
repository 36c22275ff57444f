package warm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// callLimit keeps a daemon that hangs from delaying an answer for long.
const callLimit = time.Second

// ErrNotRunning means that there is no daemon.
var ErrNotRunning = errors.New("the daemon is not running")

// DaemonFile returns the path of one of the daemon's files: "json", "lock" or "log".
func DaemonFile(extension string) string {
	return filepath.Join(cmp.Or(settings.Own(settings.DaemonHome).Text, project.UserDataDir()), "daemon."+extension)
}

// Daemon is the file by which clients find the daemon. Only the user can read it.
type Daemon struct {
	PID     int    `json:"pid"`
	Address string `json:"address"`
	Token   string `json:"token"`
	// Embedder is the [Fingerprint] of the settings that the daemon started with.
	Embedder string `json:"embedder"`
}

// Fingerprint identifies the choice of embedder, which a client must share with the daemon to use it.
func Fingerprint(user settings.User) string {
	choice := []string{cli.Version, user.Stages.Embed, user.Embedder.URL, user.Embedder.Model, settings.Own(settings.ModelDir).Text}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", choice)))
}

// Request is the one line that a client sends. With neither Query nor Stop, it asks for the status.
type Request struct {
	Token string `json:"token"`
	// Root is a project to watch.
	Root  string        `json:"root,omitempty"`
	Query *record.Query `json:"query,omitempty"`
	Stop  bool          `json:"stop,omitempty"`
}

// Reply is the one line that the daemon answers with.
type Reply struct {
	Query    *record.Query `json:"query,omitempty"`
	Started  time.Time     `json:"started"`
	Warm     bool          `json:"warm"`
	Projects []string      `json:"projects"`
}

// FindDaemon trusts the file only while its writer holds the lock. Once that
// has died, any other user's process could be listening at the address.
func FindDaemon() (daemon Daemon, err error) {
	data, err := safefile.Read(DaemonFile("json"))
	if err != nil || json.Unmarshal(data, &daemon) != nil || !safefile.Locked(DaemonFile("lock")) {
		return daemon, ErrNotRunning
	}
	return daemon, nil
}

// Call sends one request.
func (d Daemon) Call(ctx context.Context, request Request) (reply Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", d.Address)
	if err != nil {
		return reply, err
	}
	defer connection.Close()
	defer context.AfterFunc(ctx, func() { connection.Close() })()
	request.Token = d.Token
	if err := json.NewEncoder(connection).Encode(request); err != nil {
		return reply, err
	}
	err = json.NewDecoder(connection).Decode(&reply)
	return reply, err
}

// Remote is a [Source] that asks the daemon, if one is running with the same embedder.
type Remote struct {
	User settings.User
	// Used is set once the daemon has answered.
	Used bool
}

// Embed also has the daemon watch the project.
func (r *Remote) Embed(ctx context.Context, root string, query record.Query) (record.Query, bool) {
	daemon, err := FindDaemon()
	if err != nil || daemon.Embedder != Fingerprint(r.User) {
		return query, false
	}
	reply, err := daemon.Call(ctx, Request{Root: root, Query: &query})
	if r.Used = err == nil && reply.Query != nil; !r.Used {
		return query, false
	}
	return *reply.Query, true
}
