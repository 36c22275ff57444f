package command

import (
	"errors"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// Plainly ends a command with the exit code of the stage that refused or broke.
func Plainly(err error) error {
	if failure, ok := errors.AsType[*pipeline.Failure](err); ok && failure.Code > 0 && failure.LastWords != "" {
		return cli.Exitf(failure.Code, "%v", failure)
	}
	return err
}
