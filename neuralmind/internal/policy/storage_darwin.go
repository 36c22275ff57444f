package policy

import (
	"os/exec"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// vaults remembers each device's answer, since diskutil is slow.
var vaults sync.Map

func isEncrypted(path string) bool {
	var volume unix.Statfs_t
	if unix.Statfs(path, &volume) != nil {
		return false
	}
	device := unix.ByteSliceToString(volume.Mntfromname[:])
	if known, ok := vaults.Load(device); ok {
		return known.(bool)
	}
	// Not the key "Encryption": Apple's own disks have that even when no password guards them.
	info, err := exec.Command("/usr/sbin/diskutil", "info", "-plist", device).Output()
	on := err == nil && strings.Contains(strings.Join(strings.Fields(string(info)), ""), "<key>FileVault</key><true/>")
	vaults.Store(device, on)
	return on
}
