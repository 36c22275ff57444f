package words

import "testing"

func TestChat(t *testing.T) {
	for text, want := range map[string]bool{
		"Thanks!": true, "commit and push": true, "that didn't work, try again": true, "option 2": true, "open a Pull Request": true, "write a commit message": true,
		"create a new request": false, "/clear": true, "👍": true,
		"fix the parser": false, "run the cart tests": false, "src/app.py": false, "为什么路由失败": false,
	} {
		if got := IsChat(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
