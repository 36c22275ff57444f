package ingest

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"slices"

	"neuralmind/nm-index/internal/table/read"
)

// spool keeps a table's rows on disk between the survey and the writing, so that both see the same.
// A row is its length and then its cells; a cell is twice its length, plus one for a typed number, and its text.
type spool struct {
	file *os.File
	out  *bufio.Writer
	row  []byte
	rows int
}

const spoolBuffer = 256 << 10

func newSpool(dir string) (*spool, error) {
	file, err := os.CreateTemp(dir, "rows")
	return &spool{file: file, out: bufio.NewWriterSize(file, spoolBuffer)}, err
}

func (s *spool) discard() {
	s.file.Close()
	os.Remove(s.file.Name())
}

func (s *spool) add(cells []read.Cell) error {
	s.row = append(s.row[:0], 0, 0, 0, 0)
	for _, c := range cells {
		head := uint64(len(c.Text)) << 1
		if c.Number {
			head++
		}
		s.row = append(binary.AppendUvarint(s.row, head), c.Text...)
	}
	binary.LittleEndian.PutUint32(s.row, uint32(len(s.row)-4))
	s.rows++
	_, err := s.out.Write(s.row)
	return err
}

func (s *spool) each(use func([]read.Cell) error) error {
	if err := s.out.Flush(); err != nil {
		return err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	in := bufio.NewReaderSize(s.file, spoolBuffer)
	var cells []read.Cell
	var length [4]byte
	for range s.rows {
		if _, err := io.ReadFull(in, length[:]); err != nil {
			return err
		}
		size := int(binary.LittleEndian.Uint32(length[:]))
		s.row, cells = slices.Grow(s.row[:0], size)[:size], cells[:0]
		if _, err := io.ReadFull(in, s.row); err != nil {
			return err
		}
		for text, at := string(s.row), 0; at < size; {
			head, n := binary.Uvarint(s.row[at:])
			start := at + n
			at = start + int(head>>1)
			cells = append(cells, read.Cell{Text: text[start:at], Number: head&1 == 1})
		}
		if err := use(cells); err != nil {
			return err
		}
	}
	return nil
}
