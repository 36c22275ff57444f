package pack

import (
	"fmt"
	"slices"
)

// Page is one page of a pack that is kept elsewhere.
type Page struct {
	Number int
	// Content is where the page's bytes go.
	Content []byte
	file    *File
}

// Sound reports whether the content is what was written.
func (p Page) Sound() bool { return p.file.sound(p.Number) }

// Fetch fills pages in. They are checked afterwards.
type Fetch func([]Page) error

// OpenRemote opens a pack of which only the tail is at hand, and fetches each page when it is first read.
func OpenRemote(name string, size int64, tail []byte, sections int, fetch Fetch) (*File, error) {
	// The tail has four bytes for each page, which bounds what a wrong size can allocate.
	if body := size - int64(len(tail)); body >= 0 && body <= int64(len(tail)/4)*pageSize {
		f := &File{name: name, data: make([]byte, size), fetch: fetch}
		if copy(f.data[body:], tail); f.readTrailer(sections) {
			return f, nil
		}
	}
	return nil, fmt.Errorf("%w (%s is cut short or overwritten)", ErrDamaged, name)
}

// Bytes returns the whole file, checked.
func (f *File) Bytes() []byte {
	f.Verify()
	return f.data
}

// Split returns the file as [OpenRemote] wants it back.
func (f *File) Split() (pages [][]byte, tail []byte) {
	return slices.Collect(slices.Chunk(f.Bytes()[:len(f.body)], pageSize)), f.data[len(f.body):]
}

// fill fetches, all at once, the pages in a range that were never read.
func (f *File) fill(first, end int) {
	var missing []Page
	for page := first; page < end; page++ {
		if !f.checked[page] {
			missing = append(missing, Page{Number: page, Content: f.page(page), file: f})
		}
	}
	if len(missing) > 0 {
		Must(f.fetch(missing))
	}
}

// Must abandons a read whose source failed. [Guard] returns the error as it is.
func Must(err error) {
	if err != nil {
		panic(damage{err})
	}
}
