package record

// The types of the records that describe a file's content.
const (
	TypeSymbol = "symbol"
	TypeChunk  = "chunk"
	TypeCard   = "card"
)

// SymbolKind says what a symbol is.
type SymbolKind string

// The kinds of symbol.
const (
	KindFunction  SymbolKind = "function"
	KindMethod    SymbolKind = "method"
	KindMacro     SymbolKind = "macro"
	KindClass     SymbolKind = "class"
	KindStruct    SymbolKind = "struct"
	KindInterface SymbolKind = "interface" // traits and protocols too
	KindEnum      SymbolKind = "enum"
	KindType      SymbolKind = "type"
	KindModule    SymbolKind = "module"
	KindExtension SymbolKind = "extension" // a block that adds members to a type defined elsewhere
	KindField     SymbolKind = "field"     // properties and enum members too
	KindConstant  SymbolKind = "constant"
	KindVariable  SymbolKind = "variable"
	KindTest      SymbolKind = "test"    // a block such as describe or it, named by its title
	KindSection   SymbolKind = "section" // of a document
	KindFile      SymbolKind = "file"    // only in hits: lines that belong to no symbol
)

// IsCallable reports whether symbols of this kind are called.
func (k SymbolKind) IsCallable() bool {
	return k == KindFunction || k == KindMethod || k == KindMacro
}

// IsType reports whether symbols of this kind define a type or a module.
func (k SymbolKind) IsType() bool {
	switch k {
	case KindClass, KindStruct, KindInterface, KindEnum, KindType, KindModule:
		return true
	}
	return false
}

// Symbol is a definition or a document section. A file's symbols come in source
// order, each after its parent.
type Symbol struct {
	Path string `json:"path"`
	// ID is the node id, unique in the project.
	ID   string     `json:"id"`
	Kind SymbolKind `json:"kind"`
	Name string     `json:"name"`
	// Qualified is the name after those of its enclosing symbols or receiver
	// type, joined by dots, without the file's package.
	Qualified string `json:"qualified"`
	// Parent is the id of the enclosing symbol.
	Parent string `json:"parent,omitempty"`
	// Lines is the definition, with its decorators and without the comment above it.
	Lines Span `json:"lines"`
	// DocLine is where the comment above the definition starts.
	DocLine int `json:"doc_line,omitempty"`
	// Test marks test blocks, and test code inside a file that is not itself a test.
	Test bool `json:"test,omitempty"`
	// Declaration marks a prototype or overload signature whose body is elsewhere.
	Declaration bool `json:"declaration,omitempty"`
	// Signature is the definition up to its body, on one line.
	Signature string `json:"signature,omitempty"`
	// Doc is the first paragraph of the doc comment, without comment marks.
	Doc string `json:"doc,omitempty"`
}

// Label is how answers name the symbol: "name()" or "Type.name()" for what is
// called, the qualified name for other code, the heading for a section.
func (s Symbol) Label() string {
	switch {
	case s.Kind == KindSection:
		return s.Name
	case s.Kind.IsCallable():
		return s.Qualified + "()"
	}
	return s.Qualified
}

// Embedding is the part of a record that an embedder reads and fills in.
type Embedding struct {
	// Embed asks for a vector of the record's text.
	Embed bool `json:"embed,omitempty"`
	// Model names the space that the vector belongs to.
	Model  string    `json:"model,omitempty"`
	Vector []float32 `json:"vector,omitempty"`
}

// Chunk is a run of whole lines. A file's chunks come in order and cover it
// exactly once, so together they are its text.
type Chunk struct {
	Path  string `json:"path"`
	Lines Span   `json:"lines"`
	Embedding
	// Text is UTF-8 with secrets masked, and every line ends in a line feed.
	Text string `json:"text"`
}

// Card is a short description of a whole file: its opening comments and the
// names it defines. Cards are embedded before chunks, being far fewer.
type Card struct {
	Path string `json:"path"`
	Embedding
	Text string `json:"text"`
}

func (Symbol) Type() string { return TypeSymbol }
func (Chunk) Type() string  { return TypeChunk }
func (Card) Type() string   { return TypeCard }
