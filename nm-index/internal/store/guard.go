package store

import (
	"errors"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/schema/cli"
	"neuralmind/schema/stream"
)

// Read calls use with the index of the stream's project: the given generation
// while that lingers, else the current one.
func Read(pipe *stream.Pipe, generation int64, use func(*Snapshot) error) error {
	return Guard(func() error {
		p, err := pipe.Project()
		if err != nil {
			return err
		}
		snapshot, err := open(p, generationPath(p, generation))
		if err != nil {
			snapshot, err = Open(p)
		}
		if err != nil {
			return err
		}
		defer snapshot.Close()
		return use(snapshot)
	})
}

// Guard runs a verb, and gives a missing or damaged index its remedy and exit code.
func Guard(verb func() error) error {
	switch err := pack.Guard(verb); {
	case errors.Is(err, pack.ErrDamaged):
		return cli.Exitf(cli.ExitDamaged, `%w; run "neuralmind build" to build it again`, err)
	case errors.Is(err, ErrNoIndex):
		return cli.Exitf(cli.ExitNoIndex, `%w; run "neuralmind build"`, err)
	default:
		return err
	}
}
