package drift

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/diff"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

type files map[string]string

// peers writes a text four times, with a word for each "@@".
func peers(text string) (all string) {
	for _, word := range []string{"cart", "order", "user", "stock"} {
		all += strings.ReplaceAll(text, "@@", word)
	}
	return all
}

var (
	views     = peers("def @@_view(request):\n    verify_session(request)\n    return request.@@\n\n")
	public    = peers("def about_@@_view(request):\n    return page('@@')\n\n")
	decorated = peers("@app.get('/@@')\n@login_required\ndef @@s():\n    return load('@@')\n\n")
	routes    = peers("router.get('/@@', requireAuth, (req, res) => {\n  res.json(@@)\n})\n")
	locked    = "package a\n" + peers("func (s *Store) Put_@@(key string) {\n\ts.mu.Lock()\n\ts.@@ = key\n}\n")
	annotated = "class Api {\n" + peers("  @GetMapping(\"/@@\")\n  @PreAuthorize(\"a\")\n  public Object @@() {\n    return db.@@();\n  }\n")
	handlers  = peers("class @@Job(Job):\n    def run(self):\n        self.check_quota()\n        self.@@()\n\n")
	flushed   = peers("def save_@@(db):\n    db.write_row('@@')\n    db.flush()\n\n")
)

const careless = "def tax_view(request):\n    rate = lookup(request)\n    return rate\n"

func TestAdditions(t *testing.T) {
	for name, c := range map[string]struct{ file, old, added, want string }{
		"guard":               {"a.py", views, careless, "tax_view() skips verify_session()"},
		"guard kept":          {"a.py", views, "def tax_view(request):\n    verify_session(request)\n", ""},
		"another guard":       {"a.py", views, "def tax_view(request):\n    verify_admin(request)\n", ""},
		"unlike":              {"a.py", views, "def round_up(amount):\n    return ceil(amount)\n", ""},
		"private":             {"a.py", views, "def _tax_view(request):\n    return lookup(request)\n", ""},
		"stub":                {"a.py", views, "def tax_view(request):\n    raise NotImplementedError()\n", ""},
		"allowed":             {"a.py", views, careless + "    # neuralmind:allow-drift\n    done()\n", ""},
		"test":                {"tests/test_a.py", views, careless, ""},
		"decorator":           {"a.py", decorated, "@app.post('/tax')\ndef tax():\n    return load('tax')\n", "tax() skips @login_required"},
		"another decorator":   {"a.py", decorated, "@app.post('/tax')\n@admin_required\ndef tax():\n    return load('tax')\n", ""},
		"another HTTP method": {"a.py", peers("@app.post('/@@')\ndef @@():\n    return form.get('@@')\n\n"), "@app.get('/tax')\ndef tax():\n    return load()\n", ""},
		"middleware":          {"a.js", routes, "router.post('/tax', (req, res) => {\n  res.json(1)\n})\n", "POST /tax skips requireAuth"},
		"middleware for all":  {"a.js", routes, "router.use(requireAuth)\nrouter.post('/tax', showTax)\n", ""},
		"library call":        {"a.go", locked, "func (s *Store) Put_tax(key string) {\n\ts.tax = key\n}\n", "Store.Put_tax() skips mu.Lock()"},
		"read lock":           {"a.go", locked, "func (s *Store) Has(key string) {\n\ts.mu.RLock()\n}\n", ""},
		"overriding method":   {"a.py", handlers, "class TaxJob(Job):\n    def run(self):\n        self.tax()\n", "TaxJob.run() skips check_quota()"},
		"step that all take":  {"a.py", flushed, "def save_tax(db):\n    db.write_row('tax')\n", "save_tax() skips flush()"},
		"who is asking":       {"a.py", strings.ReplaceAll(views, "verify_session", "user = current_user"), careless, "tax_view() skips current_user()"},
		"first call of all":   {"a.py", peers("def save_@@(db):\n    tx = db.begin()\n    db.write_row('@@')\n\n"), "def save_tax(db):\n    db.write_row('tax')\n", "save_tax() skips begin()"},
		"different algorithm": {"a.py", flushed, "def save_tax(db):\n    db.upload('tax')\n", ""},
	} {
		t.Run(name, func(t *testing.T) { expect(t, files{c.file: c.old}, files{c.file: c.old + c.added}, c.want) })
	}
}

func TestEdits(t *testing.T) {
	old := files{"a.py": views + careless}
	edited := func(from, to string) files { return files{"a.py": strings.Replace(old["a.py"], from, to, 1)} }
	guarded := files{"a.py": views}
	refreshing := strings.ReplaceAll(views, "    return", "    request.refresh()\n    return")
	wrapped := strings.Replace(views, "verify_session", "admit", 1)
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"removed":         {guarded, files{"a.py": strings.Replace(views, "verify_session(request)", "# verify_session(request)", 1)}, "cart_view() no longer uses verify_session()"},
		"removed by all":  {guarded, files{"a.py": strings.ReplaceAll(views, "    verify_session(request)\n", "")}, ""},
		"outlier touched": {old, edited("lookup", "compute"), ""},
		"outlier renamed": {old, edited("tax_view", "vat_view"), ""},
		"outlier moved":   {files{"a.py": views, "b.py": careless}, files{"a.py": views + careless, "b.py": ""}, ""},
		"helpers in other folders": {guarded, files{
			"a.py": wrapped, "lib/b.py": "def admit(r):\n    enter(r)\n", "auth/c.py": "def enter(r):\n    verify_session(r)\n",
		}, ""},
		"helper that does not guard": {guarded, files{"a.py": wrapped, "lib/b.py": "def admit(r):\n    log(r)\n"}, "cart_view() no longer uses verify_session()"},
		"namesake of another type": {files{"a.py": refreshing}, files{
			"a.py": strings.Replace(refreshing, "    verify_session(request)\n", "", 1), "b.py": "class Cache:\n    def refresh(self):\n        verify_session(self)\n",
		}, "cart_view() no longer uses verify_session()"},
		"namesake in its own file": {
			files{"a.py": views + "def tax_view(request):\n    verify_session(request)\n    return db.cart_view()\n"},
			files{"a.py": views + "def tax_view(request):\n    return db.cart_view()\n"}, "tax_view() no longer uses verify_session()",
		},
		"handed to a method": {files{"a.py": views}, files{
			"a.py": strings.Replace(views, "verify_session(request)", "request.admit()", 1), "b.py": "class Gate:\n    def admit(self, r):\n        verify_session(r)\n",
		}, ""},
		"guard of a minority":  {files{"a.py": views + public}, files{"a.py": strings.Replace(views, "    verify_session(request)\n", "", 1) + public}, "cart_view() no longer uses verify_session()"},
		"new among a minority": {files{"a.py": views + public}, files{"a.py": views + public + careless}, ""},
		"new file":             {guarded, files{"b.py": careless}, "tax_view() skips verify_session()"},
		"annotation": {
			files{"Api.java": annotated + "}\n"}, files{"Api.java": strings.Replace(annotated, "  @PreAuthorize(\"a\")\n", "", 1) + "}\n"},
			"Api.cart() no longer uses @PreAuthorize",
		},
		"CRLF and a byte-order mark": {guarded, files{"a.py": "\ufeff" + strings.ReplaceAll(views+careless, "\n", "\r\n")}, "tax_view() skips verify_session()"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, c.before, c.after, c.want) })
	}
}

// expect commits one set of files, stages another, and compares what is found, less its counts.
func expect(t *testing.T, before, after files, want string) {
	root := t.TempDir()
	t.Setenv("HOME", root)
	t.Setenv("XDG_CONFIG_HOME", root)
	git(t, root, "init", "-q")
	stage(t, root, before)
	git(t, root, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-q", "-m", "before")
	changes := stage(t, root, after)
	p, err := project.Find(root)
	if err != nil {
		t.Fatal(err)
	}
	versions, err := diff.OpenVersions(t.Context(), p, "", true)
	if err != nil {
		t.Fatal(err)
	}
	defer versions.Close()
	var found []string
	for _, o := range (judge{newCodebase(versions, settings.Project{}), 0.6, 3}).changes(t.Context(), changes).Omissions {
		found = append(found, strings.Split(o.Message, ",")[0])
	}
	if got := strings.Join(found, "; "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func stage(t *testing.T, root string, texts files) (changes []record.Change) {
	for name, text := range texts {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
		changes = append(changes, record.Change{Path: name})
	}
	git(t, root, "add", ".")
	return changes
}

func git(t *testing.T, root string, args ...string) {
	if out, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}
