package facts

// ListResult is the view of the commands, for the doors that describe their JSON.
type ListResult = listing
