package storage

// LocationsResult is the view of the command, for the doors that describe its JSON.
type LocationsResult = listing
