//go:build unix && !linux

package main

import "testing"

// watchOpens sees nothing without inotify, so only the canary shows what was read.
func watchOpens(*testing.T, string) func() []string { return func() []string { return nil } }
