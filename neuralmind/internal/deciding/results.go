package deciding

// WhyResult is the view of the command, for the doors that describe its JSON.
type WhyResult = reasons
