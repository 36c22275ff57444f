package indexing

import (
	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// beside runs job while work runs, and reports the job's diagnostics afterwards.
func beside(s *command.Session, job func(*command.Session), work func() error) error {
	if s.Printing() {
		job(s)
		return work()
	}
	diagnostics, err := forked(s, job, work)
	reportAll(s, diagnostics)
	return err
}

// forked runs job in a fork of the session while work runs, and returns the job's diagnostics unreported.
func forked(s *command.Session, job func(*command.Session), work func() error) ([]record.Diagnostic, error) {
	fork, done := s.Fork(), make(chan struct{})
	go func() {
		defer close(done)
		job(fork)
	}()
	err := work()
	<-done
	return fork.Diagnostics, err
}

func reportAll(s *command.Session, diagnostics []record.Diagnostic) {
	for _, d := range diagnostics {
		s.Report(d)
	}
}
