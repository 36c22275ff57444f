package serving

import (
	"errors"
	"fmt"

	"neuralmind/neuralmind/internal/deciding"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/neuralmind/internal/transcripts"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// The codes of errors, as the Python NeuralMind has them.
const (
	CodeInvalid  = "invalid_request"
	CodeProject  = "project_not_found"
	CodeNotBuilt = "index_not_built"
	CodeDenied   = "security_denied"
	CodeNotFound = "not_found"
	CodeStorage  = "storage_error"
)

// Failure is an error in the form that clients get it.
type Failure struct {
	Message    string   `json:"error"`
	Code       string   `json:"code"`
	Reason     string   `json:"reason,omitempty"`
	Resolution string   `json:"resolution,omitempty"`
	Candidates []string `json:"candidates,omitempty"`
	NearMisses []string `json:"near_misses,omitempty"`
}

func (f *Failure) Error() string { return f.Message }

// Fail returns a failure with the given code.
func Fail(code, format string, args ...any) error {
	return &Failure{Message: fmt.Sprintf(format, args...), Code: code}
}

// Invalid reports a bad request.
func Invalid(format string, args ...any) error { return Fail(CodeInvalid, format, args...) }

// AsFailure gives any error its code.
func AsFailure(err error) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	if refusal, ok := errors.AsType[*policy.Refusal](err); ok {
		return &Failure{Message: refusal.Message, Code: CodeDenied, Reason: refusal.Reason}
	}
	f := &Failure{Message: err.Error(), Code: CodeStorage}
	if exit, ok := errors.AsType[*cli.ExitError](err); ok && exit.Code == cli.ExitUsage {
		f.Code = CodeInvalid
	} else if errors.Is(err, transcripts.ErrNotKept) || errors.Is(err, noting.ErrUnknown) || errors.Is(err, deciding.ErrUnknown) {
		f.Code = CodeNotFound
	}
	return f
}

// BlameMissingIndex puts an error that has no other code down to the project's lack of an index.
func BlameMissingIndex(p project.Project, err error) error {
	if err != nil && !p.Built() && AsFailure(err).Code == CodeStorage {
		return Fail(CodeNotBuilt, "%v", err)
	}
	return err
}
