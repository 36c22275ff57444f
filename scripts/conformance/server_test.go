//go:build postgres

package conformance

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"neuralmind/scripts/internal/postgres"
)

var server *postgres.Server

func startServer() (*postgres.Server, error) {
	return postgres.Start(os.Getenv("NEURALMIND_TEST_POSTGRES"), "fsync=off")
}

func TestMain(m *testing.M) {
	var err error
	if server, err = startServer(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\nRun these tests with \"make test-postgres\".\n", err)
		os.Exit(1)
	}
	defer server.Stop()
	backEnds = append(backEnds, backEnd{"nm-index-pg", func(t *testing.T) []string { return newDatabase(t, server).env() }})
	m.Run()
}

// database is one test's shared index.
type database struct {
	t         *testing.T
	server    *postgres.Server
	name, url string
}

var databases atomic.Int64

func newDatabase(t *testing.T, server *postgres.Server) database {
	name := fmt.Sprint("test", databases.Add(1))
	url, err := server.NewDatabase(name)
	if err != nil {
		t.Fatal(err)
	}
	return database{t, server, name, url}
}

func (d database) env() []string { return []string{"NEURALMIND_SHARED_URL=" + d.url} }

func (d database) sql(statements string) string {
	d.t.Helper()
	rows, err := d.server.SQL(d.name, statements)
	if err != nil {
		d.t.Fatal(err)
	}
	return rows
}

// contents counts what is stored.
func (d database) contents() string {
	return d.sql(`SELECT (SELECT count(*) FROM neuralmind.snapshots), (SELECT count(*) FROM neuralmind.packs),
		(SELECT count(*) FROM neuralmind.pages), (SELECT count(*) FROM neuralmind.vectors)`)
}

// await returns once the database has n connections that meet a condition.
func (d database) await(n int, condition string) {
	d.t.Helper()
	for range 1200 {
		if d.sql("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND "+condition) == fmt.Sprint(n) {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
	d.t.Fatalf("there were never %d connections with %s", n, condition)
}

const blocked = "wait_event_type = 'Lock'"

// holdPublishers lets them store their data but not their snapshot, until release. Readers are not held.
func (d database) holdPublishers() (release func()) {
	psql := d.server.Client(d.name)
	statements, err := psql.StdinPipe()
	if err == nil {
		err = psql.Start()
	}
	if err != nil {
		d.t.Fatal(err)
	}
	release = func() { statements.Close(); psql.Wait() }
	d.t.Cleanup(release)
	io.WriteString(statements, "BEGIN; LOCK TABLE neuralmind.snapshots IN SHARE MODE;\n")
	d.await(1, "state = 'idle in transaction' AND query LIKE 'LOCK%'")
	return release
}

// published returns a new database, and the checkout that published the sample project to it.
func published(t *testing.T, env ...string) (database, checkout) {
	t.Parallel()
	d := newDatabase(t, server)
	c := newShop(t, d.env()...).with(env...)
	c.sh("neuralmind snapshot publish")
	return d, c
}

// clone is a checkout that was never built, on another machine with the same variables.
func (c checkout) clone() checkout {
	other := emptyCheckout(c.t)
	other = checkout{c.t, other.root, c.env}.with("HOME=" + strings.TrimSuffix(other.root, "/shop"))
	other.with("FROM=" + c.root).sh(`git clone -q "$FROM" . && git remote set-url origin git@example.com:team/shop.git`)
	return other
}

// commit adds a file with one function of that name.
func (c checkout) commit(name string) checkout {
	c.with("NAME=" + name).sh(`printf 'def %s(order):\n    return order\n' "$NAME" >"$NAME.py" && git add -A && git commit -q -m "$NAME"`)
	return c
}

// startPublishing brings the local index up to date, and starts the program that talks to the database.
func (c checkout) startPublishing() (*exec.Cmd, *strings.Builder) {
	c.sh("neuralmind build")
	var problems strings.Builder
	publisher := c.command("exec nm-index-pg publish")
	publisher.Stderr = &problems
	if err := publisher.Start(); err != nil {
		c.t.Fatal(err)
	}
	return publisher, &problems
}
