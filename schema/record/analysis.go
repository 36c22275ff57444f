package record

// TypeCommunity is the type of a [Community] record.
const TypeCommunity = "community"

// Community is a group of files that depend more on each other than on the rest.
// A symbol is in its file's community. Communities describe the whole graph as
// it was last analysed, and may lag behind edits.
type Community struct {
	// ID counts from 0, largest community first.
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Size counts its nodes: files and symbols.
	Size  int      `json:"size"`
	Paths []string `json:"paths"`
}

func (Community) Type() string { return TypeCommunity }
