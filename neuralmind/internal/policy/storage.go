package policy

import (
	"os"
	"path/filepath"
	"slices"
)

// Storage is what is known of the disks that hold a project and its state.
type Storage struct {
	// RequiredBy is the file that demands encryption, if one does.
	RequiredBy string
	// Unproven is a folder that could not be shown to be encrypted, if there is one.
	Unproven string
}

// Storage examines the disks.
func (p Policy) Storage() Storage {
	storage := Storage{RequiredBy: p.encryptionRequiredBy()}
	for _, folder := range []string{p.project.Root, p.project.StateDir(), p.project.SharedDir()} {
		if !isEncrypted(nearestExisting(folder)) {
			storage.Unproven = folder
			break
		}
	}
	return storage
}

func (p Policy) encryptionRequiredBy() string {
	if i := slices.IndexFunc(p.sections, func(r *rules) bool { return r.encrypted }); i >= 0 {
		return p.sections[i].path
	}
	return ""
}

func (p Policy) checkStorage() error {
	if p.encryptionRequiredBy() == "" {
		return nil
	}
	if s := p.Storage(); s.Unproven != "" {
		return refuse(ReasonStorage, "%s has require_encrypted_storage, and %s is not known to be encrypted; move it to dm-crypt, fscrypt or FileVault", s.RequiredBy, s.Unproven)
	}
	return nil
}

// nearestExisting returns the folder that path is, or would be made in.
func nearestExisting(path string) string {
	if _, err := os.Stat(path); err != nil && filepath.Dir(path) != path {
		return nearestExisting(filepath.Dir(path))
	}
	return path
}
