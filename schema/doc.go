// Package schema is the contract between the tools. Package record defines what
// they exchange, the json folder holds the same as JSON Schemas, and the other
// packages are the little else on which they must agree.
package schema
