package record

// The types of the records in this file.
const (
	TypeAudit      = "audit"
	TypeAuditEntry = "audit_entry"
	TypeAuditCopy  = "audit_copy"
	TypeAuditCheck = "audit_check"
)

// How an audited event ended.
const (
	AuditSuccess = "success"
	AuditFailure = "failure"
	AuditDenied  = "denied"
)

// Audit is an event for the audit log. The driver logs each one that comes out of a pipeline.
type Audit struct {
	Category string `json:"category"`
	Action   string `json:"action"`
	// Actor is by default the account that logs the event.
	Actor string `json:"actor,omitempty"`
	Role  string `json:"actor_role,omitempty"`
	// Status is success (the default), failure or denied.
	Status  string         `json:"status,omitempty"`
	Target  string         `json:"target,omitempty"`
	Details map[string]any `json:"details,omitempty"`
}

// AuditEntry is an event as the log holds it.
type AuditEntry struct {
	Format int `json:"format"`
	// Seq counts entries from 1.
	Seq int `json:"seq"`
	// Timestamp is RFC 3339, in UTC.
	Timestamp string         `json:"timestamp"`
	Category  string         `json:"category"`
	Action    string         `json:"action"`
	Actor     string         `json:"actor"`
	Role      string         `json:"actor_role"`
	Status    string         `json:"status"`
	Target    string         `json:"target"`
	Details   map[string]any `json:"details"`
	Previous  string         `json:"prev_sha256"`
	Hash      string         `json:"sha256,omitempty"`
}

// AuditCopy is an export of the log.
type AuditCopy struct {
	Events int `json:"events"`
	// Location is the file that was written. Without one, Text is the export.
	Location string `json:"location,omitempty"`
	Text     string `json:"text,omitempty"`
}

// What can have happened to an entry.
const (
	EntryAltered   = "altered"
	EntryRemoved   = "removed"
	EntryReordered = "reordered"
)

// AuditCheck is the verdict on a log's chain.
type AuditCheck struct {
	OK    bool `json:"ok"`
	Total int  `json:"total"`
	// Problem is altered, removed or reordered. Entry, File and Line say where it first shows.
	Problem string `json:"problem,omitempty"`
	Entry   int    `json:"entry,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Reason  string `json:"reason,omitempty"`
	// Head is the hash of the last entry that holds.
	Head string `json:"head,omitempty"`
	// ContinuesFrom names the newest archive. ArchiveChecked is false if the chain's start is gone.
	ContinuesFrom  string `json:"continues_from,omitempty"`
	ArchiveChecked bool   `json:"archive_checked,omitempty"`
	// Of the entries before the first, Pruned were deleted to keep the log's size, as the chain says. It does not account for Missing.
	Pruned  int `json:"pruned,omitempty"`
	Missing int `json:"missing,omitempty"`
	// Unfinished is set when a writer was stopped in the middle of the last line.
	Unfinished bool `json:"unfinished,omitempty"`
}

func (Audit) Type() string      { return TypeAudit }
func (AuditEntry) Type() string { return TypeAuditEntry }
func (AuditCopy) Type() string  { return TypeAuditCopy }
func (AuditCheck) Type() string { return TypeAuditCheck }
