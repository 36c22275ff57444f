package checkup

import (
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/policy"
)

func checkSecurity(s *command.Session) []check {
	rules := policy.Load(s.Project)
	return []check{checkPolicy(rules), checkEncryption(rules.Storage())}
}

func checkPolicy(rules policy.Policy) check {
	const name = "Security policy"
	described, err := rules.Describe()
	if err != nil {
		cut := strings.LastIndex(err.Error(), "; ") // each refusal ends with its remedy
		return check{name, fail, err.Error()[:cut], err.Error()[cut+len("; "):]}
	}
	if exposed := rules.Exposed(); len(exposed) > 0 {
		return check{name, warn, described + "; other accounts can change " + strings.Join(exposed, " and "), `run "chmod go-w" on it`}
	}
	return check{Name: name, Status: ok, Detail: described}
}

func checkEncryption(storage policy.Storage) check {
	const name = "Storage encryption"
	switch {
	case storage.Unproven == "":
		return check{Name: name, Status: ok, Detail: "the project and its state are on encrypted disks"}
	case storage.RequiredBy == "":
		return check{Name: name, Status: ok, Detail: "not known to be encrypted, and not required"}
	}
	return check{name, fail, storage.Unproven + " is not known to be encrypted, which " + storage.RequiredBy + " requires", "move it to dm-crypt, fscrypt or FileVault"}
}
