package record

import "strconv"

// The types of the records about ingested documents.
const (
	TypeSource   = "source"
	TypeDocument = "document"
	TypePage     = "page"
)

// OutsidePrefix opens the path of a document outside the project. Its absolute location follows.
const OutsidePrefix = "@/"

// Source is a file or folder on the list of what was ingested.
type Source struct {
	Path string `json:"path"`
	// Format is pdf, markdown or text. Without it, each file's name decides.
	Format string `json:"format,omitempty"`
	// Shallow leaves out a folder's subfolders.
	Shallow bool `json:"shallow,omitempty"`
	// ChunkSize is the size to aim for, in bytes, if not the usual one.
	ChunkSize int `json:"chunk_size,omitempty"`
	// Revision grows each time that the documents are to be read again.
	Revision int `json:"revision,omitempty"`
	// Documents counts the files that it holds now, and Missing is set if it is not there.
	Documents int  `json:"documents,omitempty"`
	Missing   bool `json:"missing,omitempty"`
}

// DocumentStatus says what ingesting a document comes to.
type DocumentStatus string

// The outcomes for a document.
const (
	DocumentNew       DocumentStatus = "new"       // or changed
	DocumentUnchanged DocumentStatus = "unchanged" // the index holds this text
	DocumentFailed    DocumentStatus = "failed"
	DocumentUnreached DocumentStatus = "unreached" // time ran out first
)

// Document is one file of a source, as it was read for ingesting.
type Document struct {
	Path     string         `json:"path"`
	Location string         `json:"location"`
	Status   DocumentStatus `json:"status"`
	Bytes    int64          `json:"bytes,omitempty"`
	Pages    int            `json:"pages,omitempty"`
	Chunks   int            `json:"chunks,omitempty"`
	// Nodes counts the file and its sections.
	Nodes int `json:"nodes,omitempty"`
	// Problem is the cause of a failure, and its fix.
	Problem string `json:"problem,omitempty"`
}

// Page is one page of a PDF.
type Page struct {
	// Number counts from 1, whatever is printed on the page.
	Number int `json:"number"`
	// Chapter is the outermost bookmark that the page is under.
	Chapter string `json:"chapter,omitempty"`
	// Headings are the bookmarks that point at the page, or else the last one before it.
	Headings []string `json:"headings,omitempty"`
	Text     string   `json:"text"`
}

// A PDF is indexed as a file in this language, with one section for each page, in order.
// A section's qualified name is its chapter, the separator and its headings, if it has a chapter.
const (
	LanguagePDF      = "pdf"
	ChapterSeparator = " > "
)

// PageName names the section for a page that has no heading.
func PageName(number int) string { return "page " + strconv.Itoa(number) }

func (Source) Type() string   { return TypeSource }
func (Document) Type() string { return TypeDocument }
func (Page) Type() string     { return TypePage }
