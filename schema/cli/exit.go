package cli

import (
	"errors"
	"fmt"
)

// Exit codes. The driver acts on those from 64 up when a stage returns them.
const (
	ExitFailure = 1
	ExitUsage   = 2
	// ExitNotFound means that the index does not hold what was asked for.
	ExitNotFound = 64
	// ExitDamaged means that the index cannot be read and must be built again.
	ExitDamaged = 65
	// ExitNoIndex means that the project was never built.
	ExitNoIndex = 66
	// ExitTruncated means that the input stopped short, so an earlier stage is at fault.
	ExitTruncated = 74
	// ExitConflict means that another writer got there first, and a retry may succeed.
	ExitConflict = 75
)

// ExitError is an error with an exit code of its own. With a nil Err, nothing is printed.
type ExitError struct {
	Code int
	Err  error
}

func (e *ExitError) Error() string {
	if e.Err == nil {
		return fmt.Sprintf("exit status %d", e.Code)
	}
	return e.Err.Error()
}

func (e *ExitError) Unwrap() error { return e.Err }

// Exit ends a command that has already said all it has to say.
func Exit(code int) error { return &ExitError{Code: code} }

// Exitf returns an error that ends the process with the given code.
func Exitf(code int, format string, args ...any) error {
	return &ExitError{Code: code, Err: fmt.Errorf(format, args...)}
}

func exitOf(err error) *ExitError {
	exit := &ExitError{Code: ExitFailure, Err: err}
	errors.As(err, &exit)
	return exit
}

// Usagef reports bad arguments.
func Usagef(format string, args ...any) error { return Exitf(ExitUsage, format, args...) }
