package judging

// FeedbackResult is the view of the command, for the doors that describe its JSON.
type FeedbackResult = judged
