package memory

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestAMemoryThatCannotBeWrittenIsRead(t *testing.T) {
	path := copyOf(t, len(migrations()))
	dir := filepath.Dir(path)
	if err := errors.Join(os.Chmod(path, 0o444), os.Chmod(dir, 0o555), os.Chmod(filepath.Dir(dir), 0o755)); err != nil {
		t.Fatal(err)
	}
	defer os.Chmod(dir, 0o700)
	if os.Geteuid() == 0 { // who may write anything
		const nobody = 65534
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		syscall.Setfsuid(nobody)
		defer syscall.Setfsuid(0)
		if _, err := os.Stat(path); err != nil {
			t.Skip("only root can enter the temporary folder")
		}
	}
	var edited []string
	err := use(t.Context(), path, Access{ReadOnly: true}, migrations(), func(tx *sql.Tx) (err error) {
		edited, err = Strings(tx, "SELECT path FROM events WHERE kind = 'edit'")
		return err
	})
	if err != nil || !slices.Equal(edited, []string{"shop/tax.py"}) {
		t.Errorf("read %q, %v", edited, err)
	}
	if _, err := ask(t, path, migrations(), "DELETE FROM events"); err == nil || !strings.Contains(err.Error(), "make its folder and all in it writable") {
		t.Errorf("a write gave %v", err)
	}
}
