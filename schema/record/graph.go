package record

// The types of the records that connect files.
const (
	TypeImport   = "import"
	TypeUses     = "uses"
	TypeEdge     = "edge"
	TypePossible = "possible"
	TypeRelink   = "relink"
	TypeLinked   = "linked"
)

// Import is one import, include or require, as written.
type Import struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Module is what is imported from, in the language's own spelling and
	// without quotes: "os.path", "./util", "crate::a::b", "App\Models", "uv.h".
	// Where a language imports a qualified name, its last part goes in Names.
	Module string `json:"module"`
	// Alias is the local name given to the module itself.
	Alias string         `json:"alias,omitempty"`
	Names []ImportedName `json:"names,omitempty"`
	// All is set when every name of the module comes into scope.
	All bool `json:"all,omitempty"`
	// Reexport is set when the names are also offered to this file's importers.
	Reexport bool `json:"reexport,omitempty"`
}

// ImportedName is one name taken from a module.
type ImportedName struct {
	Name  string `json:"name"`
	Alias string `json:"alias,omitempty"`
}

// Uses is what a file's code refers to, and what it says of its symbols' types.
// Both are written as access paths, which docs/records.md describes.
type Uses struct {
	Path    string  `json:"path"`
	Symbols []Usage `json:"symbols"`
}

// Usage is the part of [Uses] about one symbol.
type Usage struct {
	// Symbol counts the file's symbol records from 1. The file itself is 0.
	Symbol int `json:"symbol"`
	// Type is a variable's value, a function's result, or what an alias or extension stands for.
	Type  string   `json:"type,omitempty"`
	Bases []string `json:"bases,omitempty"`
	// Members holds a name and then a value for each member that is not a symbol.
	Members []string `json:"members,omitempty"`
	// Takes counts a function's parameters. Optional of them can be left out.
	Takes    int  `json:"takes,omitempty"`
	Optional int  `json:"optional,omitempty"`
	Variadic bool `json:"variadic,omitempty"`
	// Parameters holds their types, where the language matches methods by them or one is a function.
	Parameters []string `json:"parameters,omitempty"`
	// Property marks a method that is read like a field.
	Property bool `json:"property,omitempty"`
	// Local marks a symbol that only the code around it can see.
	Local bool `json:"local,omitempty"`
	// Open marks a type that other definitions of the same name add to.
	Open bool `json:"open,omitempty"`
	// Static marks a method of a type itself, where its instances can have another of that name,
	// or a type that is its own only instance.
	Static bool `json:"static,omitempty"`
	// Unnamed marks a symbol that code cannot reach by its name, such as a test case.
	Unnamed bool `json:"unnamed,omitempty"`
	// Namespace is the one around a top-level symbol, where a file can have several.
	Namespace string `json:"namespace,omitempty"`
	// Sites is separated by spaces. Each is a line, a letter (c for a call, r for
	// a reference, b for a base type) and a path.
	Sites string `json:"sites,omitempty"`
}

// Relation says how an edge's source depends on its target.
type Relation string

// The relations.
const (
	Imports    Relation = "imports"
	Calls      Relation = "calls"
	Inherits   Relation = "inherits"
	Implements Relation = "implements"
	References Relation = "references" // to a type, field, constant or function value
)

// Edge is a dependency, and belongs to the file that its source is in.
type Edge struct {
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Relation Relation `json:"relation"`
	// Source and Target are node ids, of files or symbols.
	Source     string `json:"source"`
	Target     string `json:"target"`
	TargetPath string `json:"target_path"`
	// Evidence is a word for what proves the edge, such as "import" or "package".
	Evidence   string  `json:"evidence"`
	Confidence float64 `json:"confidence"`
}

// Possible is a call whose target cannot be proven. It might be to any symbol
// of that name, so it is kept apart from the edges.
type Possible struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Source is the node id of the caller.
	Source string `json:"source"`
	Name   string `json:"name"`
	// Member is set when the call has a receiver, as in "x.name()".
	Member bool `json:"member,omitempty"`
}

// Relink replaces the edges of an indexed file with the edge and possible records
// for its path that follow at once. The rest of the file stays.
type Relink struct {
	Path string `json:"path"`
}

// Linked follows the last edge. The index hands State back in the next base
// record, which tells "link" what that generation was linked against.
type Linked struct {
	State string `json:"state"`
}

func (Import) Type() string   { return TypeImport }
func (Uses) Type() string     { return TypeUses }
func (Edge) Type() string     { return TypeEdge }
func (Possible) Type() string { return TypePossible }
func (Relink) Type() string   { return TypeRelink }
func (Linked) Type() string   { return TypeLinked }
