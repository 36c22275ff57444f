package database

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"neuralmind/schema/cli"
)

const (
	addressForm  = "postgres://USER:PASSWORD@HOST/DATABASE"
	checkAddress = "check shared.url ($NEURALMIND_SHARED_URL): it is " + addressForm + ", with any of @:/?#% in a password percent-encoded"
)

// PostgreSQL's error codes, and their classes.
const (
	classConnection       = "08"
	classLogin            = "28"
	classShutdown         = "57P"
	readOnly              = "25006"
	noDatabase            = "3D000"
	noSchema              = "3F000"
	deadlock              = "40P01"
	insufficientPrivilege = "42501"
	noTable               = "42P01"
	tooManyConnections    = "53300"
	lockNotAvailable      = "55P03"
)

func refusalIn(err error) *pgconn.PgError {
	refusal, _ := errors.AsType[*pgconn.PgError](err)
	return refusal
}

func timedOut(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)
}

// explainConnecting repeats no part of the address: a mistyped password can end up in any of them.
func (db *DB) explainConnecting(err error) error {
	cause := "no PostgreSQL server answered as expected"
	system, isSystem := errors.AsType[*os.SyscallError](err)
	switch refusal := refusalIn(err); {
	case refusal != nil && refusal.Code == tooManyConnections:
		return errors.New("cannot connect to the shared index: the server has too many connections; try again")
	case refusal != nil && strings.HasPrefix(refusal.Code, classShutdown):
		return errors.New("cannot connect to the shared index: the server is starting or stopping; try again")
	case refusal != nil && strings.HasPrefix(refusal.Code, classLogin):
		cause = "the server refused the user or the password"
	case refusal != nil && refusal.Code == noDatabase:
		cause = "the server has no such database"
	case refusal != nil:
		cause = "the server refused with SQLSTATE " + refusal.Code
	case timedOut(err):
		cause = fmt.Sprintf("no answer within %v (shared.timeout)", db.timeout)
	case errors.As(err, new(*net.DNSError)):
		cause = "the host's name is not known"
	case isSystem:
		cause = system.Err.Error()
	case strings.Contains(strings.ToLower(err.Error()), "tls"):
		cause = "TLS could not be set up as sslmode asks"
	}
	return fmt.Errorf("cannot connect to the shared index: %s; %s", cause, checkAddress)
}

// explain gives the failure of an exchange its cause and fix.
func (db *DB) explain(err error) error {
	const again = "a snapshot is stored whole or not at all, so run this again"
	switch refusal := refusalIn(err); {
	case err == nil:
		return nil
	case timedOut(err):
		return fmt.Errorf("the connection to the shared index gave no answer within %v; %s, or raise shared.timeout", db.timeout, again)
	case refusal == nil && db.conn.IsClosed(), refusal != nil && (strings.HasPrefix(refusal.Code, classShutdown) || strings.HasPrefix(refusal.Code, classConnection)):
		return errors.New("the connection to the shared index was lost; " + again)
	case refusal == nil:
	case refusal.Code == noTable, refusal.Code == noSchema:
		return errEmpty
	case refusal.Code == lockNotAvailable, refusal.Code == deadlock:
		return cli.Exitf(cli.ExitConflict, "another writer holds the shared index (%w); %s", refusal, again)
	case refusal.Code == insufficientPrivilege, refusal.Code == readOnly:
		return fmt.Errorf(`the database refused (%w); reading needs a GRANT of USAGE on the schema "neuralmind" and SELECT on its tables; `+
			"publishing and pruning also need INSERT, UPDATE and DELETE on the primary server, and the first publish needs CREATE", refusal)
	}
	return fmt.Errorf("the shared index failed: %w", err)
}
