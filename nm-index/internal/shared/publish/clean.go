package publish

import (
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// checkClean refuses a snapshot that is not of its commit's files, unless the user allows it.
func (job *publication) checkClean(wanted *store.Snapshot) (dirty bool, err error) {
	problem := job.dirt(wanted)
	switch {
	case problem == "":
		return false, nil
	case !job.Dirty && !settings.Own(settings.SharedDirty).On():
		return false, fmt.Errorf("nothing was published: %s, or pass --dirty to publish it marked as dirty", problem)
	}
	job.pipe.Emit(record.Diagnostic{Code: "dirty", Reason: "the snapshot is marked as dirty: " + problem})
	return true, nil
}

// dirt says what is wrong and how to mend it, or nothing. Without git, the user's word is all there is.
func (job *publication) dirt(wanted *store.Snapshot) string {
	c := job.checkout
	if c.Project.Git == nil {
		return ""
	}
	changed, untracked, err := c.Differences(job.ctx, c.Commit)
	if err != nil {
		return err.Error() + "; check out the commit"
	}
	untracked = slices.DeleteFunc(untracked, func(path string) bool {
		_, indexed := wanted.Indexed(path)
		return !indexed
	})
	if paths := append(changed, untracked...); len(paths) > 0 {
		return fmt.Sprintf("the tree differs from %.12s in %s; commit or stash that", c.Commit, some(paths))
	}
	if !job.fromIndex {
		return ""
	}
	if paths := job.outdated(wanted); len(paths) > 0 {
		return fmt.Sprintf(`the local index is behind in %s; run "neuralmind build"`, some(paths))
	}
	return ""
}

// outdated lists the indexed files that have changed or gone since.
func (job *publication) outdated(local *store.Snapshot) (paths []string) {
	for file := range local.Content.Files() {
		head := local.Head(file)
		if head.Hash == "" || file.Skipped() || isPrivate(head.Path) {
			continue
		}
		data, _, err := job.checkout.Project.ReadFile(head.Path, head.Size+1)
		if sum := xxh3.Hash128(data).Bytes(); err != nil || hex.EncodeToString(sum[:]) != head.Hash {
			paths = append(paths, head.Path)
		}
	}
	return paths
}
