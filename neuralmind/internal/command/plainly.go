package command

import (
	"errors"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// Plainly gives a stage's refusal in its own words and with its own exit code, since no stage is broken.
func Plainly(err error) error {
	if failure, ok := errors.AsType[*pipeline.Failure](err); ok && failure.Code > 0 && failure.LastWords != "" {
		return cli.Exitf(failure.Code, "%s", failure.LastWords)
	}
	return err
}
