//go:build !unix

package mcpserver

func inAnotherSession(int) bool { return false }
