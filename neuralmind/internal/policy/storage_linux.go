package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

func isEncrypted(path string) bool {
	var info unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_MNT_ID, &info) != nil {
		return false
	}
	if info.Attributes&unix.STATX_ATTR_ENCRYPTED != 0 { // fscrypt
		return true
	}
	if info.Dev_major == 0 { // the file system has no single device
		return allEncrypted(btrfsDevices(info.Mnt_id))
	}
	return isCryptDevice(fmt.Sprintf("/sys/dev/block/%d:%d", info.Dev_major, info.Dev_minor))
}

// isCryptDevice reports whether a device in sysfs is dm-crypt, or lies wholly on devices that are.
func isCryptDevice(device string) bool {
	device, err := filepath.EvalSymlinks(device)
	if err != nil {
		return false
	}
	// Devices that only check integrity also start with "CRYPT-".
	uuid, _ := os.ReadFile(filepath.Join(device, "dm", "uuid"))
	for _, kind := range []string{"LUKS", "PLAIN", "TCRYPT", "BITLK", "LOOPAES", "FVAULT2"} {
		if strings.HasPrefix(string(uuid), "CRYPT-"+kind) {
			return true
		}
	}
	if _, err := os.Stat(filepath.Join(device, "partition")); err == nil {
		return isCryptDevice(filepath.Dir(device))
	}
	beneath, _ := filepath.Glob(filepath.Join(device, "slaves", "*"))
	return allEncrypted(beneath)
}

func allEncrypted(devices []string) bool {
	return len(devices) > 0 && !slices.ContainsFunc(devices, func(device string) bool { return !isCryptDevice(device) })
}

// btrfsDevices returns the devices of a mount, or none if it is of another kind.
func btrfsDevices(mount uint64) (devices []string) {
	mounts, _ := os.ReadFile("/proc/self/mountinfo")
	for line := range strings.Lines(string(mounts)) {
		_, rest, isBtrfs := strings.Cut(line, " - btrfs ")
		if !isBtrfs || !strings.HasPrefix(line, fmt.Sprint(mount, " ")) {
			continue
		}
		source, _, _ := strings.Cut(rest, " ")
		if source, err := filepath.EvalSymlinks(source); err == nil {
			members, _ := filepath.Glob("/sys/fs/btrfs/*/devices/" + filepath.Base(source))
			for _, member := range members {
				devices, _ = filepath.Glob(filepath.Join(filepath.Dir(member), "*"))
			}
		}
	}
	return devices
}
