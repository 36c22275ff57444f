package record

// The types of the records about HTTP endpoints.
const (
	TypeEndpoint = "endpoint"
	TypeRouting  = "routing"
)

// How an endpoint is tested.
const (
	EndpointLive     = "live-covered"
	EndpointTested   = "tested" // in a project without a database
	EndpointMockOnly = "mock-only"
	EndpointSkipped  = "skipped"
	EndpointUntested = "untested"
	EndpointUnknown  = "unknown"
)

// Endpoint is an HTTP route, and how it is tested.
type Endpoint struct {
	// Method is "ANY" for a route that serves them all.
	Method string `json:"method"`
	// Route is the whole path as the source spells it, with "…" for what is not known.
	Route     string `json:"route"`
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Framework string `json:"framework"`
	Status    string `json:"status"`
	Reason    string `json:"reason,omitempty"`
	// Tests counts the cases that send Requests.
	Tests    int           `json:"tests"`
	Requests []TestRequest `json:"requests"`
}

// TestRequest is a request that a test sends.
type TestRequest struct {
	Method  string `json:"method"`
	URL     string `json:"url"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Skipped bool   `json:"skipped,omitempty"`
}

// Routing follows the endpoints.
type Routing struct {
	// Frameworks are those that have an endpoint.
	Frameworks []string `json:"frameworks"`
	// Database says whether the project imports a database's driver.
	Database bool `json:"database"`
	// UnknownRequests are those of which too little is known to say where they go.
	UnknownRequests []TestRequest `json:"unknown_requests"`
}

func (Endpoint) Type() string { return TypeEndpoint }
func (Routing) Type() string  { return TypeRouting }
