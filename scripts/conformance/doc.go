// Package conformance holds the tests that every back end of the index must pass, run
// against the real programs. "make test" runs them against nm-index. "make test-postgres"
// starts a server, runs them against nm-index-pg too, and adds the tests of a shared index.
package conformance
