package nodeid

import (
	"slices"
	"testing"
)

func TestOnlyCollidingFilesAreRenamed(t *testing.T) {
	got := Files([]string{"Shop/__init__.py", "api/v1.py", "api_v1.py", "docs/使用.md", "docs/安装.md", "说明"})
	want := []string{"shop_init_py", "api_v1_" + Digest("api/v1.py") + "_py", "api_v1_" + Digest("api_v1.py") + "_py", "docs_使用_md", "docs_安装_md", "说明"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
