package store

import (
	"errors"
	"runtime"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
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
		snapshot, err := openGeneration(p, generation)
		if err != nil {
			return err
		}
		defer snapshot.Close()
		defer snapshot.blameDamage()
		if snapshot.Published() && snapshot.Manifest.Generation != generation {
			for _, caveat := range snapshot.remote.Caveats() {
				pipe.Emit(caveat)
			}
		}
		return use(snapshot)
	})
}

// blameDamage, when deferred, turns a panic into the damage that caused it. For speed, readers use
// stored row numbers unchecked, so a wrong one under a sound checksum shows only as an index
// out of range. If the segments are sound, the panic is a bug and goes on.
func (s *Snapshot) blameDamage() {
	cause := recover()
	if cause == nil {
		return
	}
	if _, crashed := cause.(runtime.Error); crashed {
		for _, layer := range s.Layers() {
			layer.Verify()
			layer.VerifyPostings()
		}
	}
	panic(cause)
}

func openGeneration(p project.Project, generation int64) (*Snapshot, error) {
	if Elsewhere != nil {
		return Elsewhere(p, generation)
	}
	if snapshot, err := open(p, generationPath(p, generation)); err == nil {
		return snapshot, nil
	}
	return Open(p)
}

// Guard runs a verb, and gives a missing or damaged index its remedy and exit code.
func Guard(verb func() error) error {
	switch err := pack.Guard(verb); {
	case errors.As(err, new(*cli.ExitError)):
		return err
	case errors.Is(err, pack.ErrDamaged) && Elsewhere != nil:
		return cli.Exitf(cli.ExitDamaged, `%w; publish the commit again with --repair`, err)
	case errors.Is(err, pack.ErrDamaged):
		return cli.Exitf(cli.ExitDamaged, `%w; run "neuralmind build" to build it again`, err)
	case errors.Is(err, ErrNoIndex):
		return cli.Exitf(cli.ExitNoIndex, `%w; run "neuralmind build"`, err)
	default:
		return err
	}
}
