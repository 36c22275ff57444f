package analysis

// GapsResult is the view of the command, for the doors that describe its JSON.
type GapsResult = gapsView

// EndpointsResult is its view without --structural.
type EndpointsResult = endpointsView
