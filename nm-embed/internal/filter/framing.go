package filter

import (
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// framing checks that a stream which was opened is closed. Unlike other stages,
// the embedder may be kept open for one stream after another.
type framing struct {
	open bool
}

func (f *framing) observe(line stream.Line) error {
	switch line.Type {
	case record.TypeStream:
		if f.open {
			return line.Errorf("a second stream starts here, before the first has ended")
		}
		f.open = true
		_, err := stream.DecodeHeader(line)
		return err
	case record.TypeEnd:
		f.open = false
	}
	return nil
}

func (f *framing) finish() error {
	if f.open {
		return stream.ErrTruncated
	}
	return nil
}
