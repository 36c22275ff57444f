//go:build !linux && !darwin

package policy

func isEncrypted(string) bool { return false }
