package route

import "neuralmind/schema/record"

// Decide returns the call or the refusal that the command would produce.
func Decide(text string, tables []record.Table, probes []record.Probe) record.Record {
	return route(text, matchers(tables, probes))
}
