package record

// TypeModel is the type of a [Model] record.
const TypeModel = "model"

// Model describes an embedder that is ready for use.
type Model struct {
	// Name is what the embedder writes under "model" beside each vector.
	Name string `json:"name"`
	// Folder holds the files of a local model.
	Folder string `json:"folder,omitempty"`
	// URL is the address of an embeddings server, without credentials.
	URL        string `json:"url,omitempty"`
	Dimensions int    `json:"dimensions"`
}

func (Model) Type() string { return TypeModel }
