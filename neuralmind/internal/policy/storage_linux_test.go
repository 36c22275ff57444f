package policy

import (
	"path/filepath"
	"testing"
)

func TestADeviceIsEncryptedOnlyIfAllBeneathItIs(t *testing.T) {
	sys := t.TempDir()
	for path, text := range map[string]string{
		"luks/dm/uuid": "CRYPT-LUKS2-1", "luks/part/partition": "1", "plain/size": "1", "verity/dm/uuid": "CRYPT-VERITY-1",
		"lvm/dm/uuid": "LVM-1", "lvm/slaves/a/dm/uuid": "CRYPT-LUKS1-1",
		"mixed/slaves/a/dm/uuid": "CRYPT-LUKS2-1", "mixed/slaves/b/size": "1",
	} {
		write(t, filepath.Join(sys, path), text)
	}
	for device, want := range map[string]bool{"luks": true, "luks/part": true, "lvm": true, "plain": false, "verity": false, "mixed": false, "missing": false} {
		if isCryptDevice(filepath.Join(sys, device)) != want {
			t.Errorf("%s: want %v", device, want)
		}
	}
}
