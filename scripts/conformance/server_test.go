//go:build postgres

package conformance

import (
	"fmt"
	"os"
	"testing"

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
	m.Run()
}

func TestTheServerHasVectors(t *testing.T) {
	if got, err := server.SQL("postgres", "CREATE EXTENSION vector; SELECT '[3,4]'::vector <-> '[0,0]'"); got != "5" {
		t.Fatal(got, err)
	}
}
