package pasted

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachFormatGivesItsFramesInnermostFirst(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"python": {"Traceback (most recent call last):\n  File \"C:\\My Shop\\main.py\", line 9, in <module>\n    run(\"a\")\n" +
			"  File \"<frozen runpy>\", line 3, in _run\n  File \"/v/site-packages/shop/cart.py\", line 12, in total\n    return a / b\nZeroDivisionError: x",
			"/v/site-packages/shop/cart.py:12 total [return a / b] installed|<frozen runpy>:3 _run|C:/My Shop/main.py:9 [run(\"a\")]"},
		"pytest": {"tests/test_cart.py:5: in test_total\n    total()\nshop/cart.py:12: ValueError\n", "shop/cart.py:12|tests/test_cart.py:5 test_total"},
		"go": {"panic: boom\n\ngoroutine 1 [running]:\nx.io/shop.(*Cart).Total(0x1, {0x2, 0x3})\n\t/b/cart.go:12 +0x1d\nmain.main.func1(...)\n\t/b/main.go:7\n" +
			"created by main.main in goroutine 1\n\t/b/main.go:5 +0x2", "/b/cart.go:12 x.io/shop.(*Cart).Total|/b/main.go:7 main.main.func1|/b/main.go:5 main.main"},
		"go test": {"--- FAIL: TestTotal (0.00s)\n    cart_test.go:31: got 2\n./cart.go:4:2: undefined: x", "cart_test.go:31|cart.go:4"},
		"node": {"Error: x\n    at async Cart.total (file:///a b/cart.js:12:5)\n    at /b/main.mjs:3:1\n    at f (/b/node_modules/x/i.js:1:2)",
			"file:/a b/cart.js:12 async Cart.total|/b/main.mjs:3|/b/node_modules/x/i.js:1 f installed"},
		"firefox": {"total@http://localhost:3000/src/cart.ts?t=1:12:5", "http:/localhost:3000/src/cart.ts:12 total"},
		"tsc":     {"src/cart.ts(12,5): error TS2322: no", "src/cart.ts:12"},
		"jvm": {"java.lang.Error: x\n\tat app//com.shop.Main.main(Main.kt:3)\nCaused by: y\n\tat com.shop.Cart$Line.lambda$total$0(Cart.java:12) ~[a.jar:1]",
			"com/shop/Cart.java:12 Cart$Line.lambda$total$0 installed|com/shop/Main.kt:3 Main.main installed"},
		"dotnet": {`   at Shop.Cart.Total[T](Int32 n) in C:\My Shop\Cart.cs:line 12`, "C:/My Shop/Cart.cs:12 Shop.Cart.Total[T]"},
		"ruby":   {"/b/cart.rb:12:in 'Cart#total': no (Error)\n\tfrom main.rb:3:in `block in run'", "/b/cart.rb:12 Cart#total|main.rb:3 block in run"},
		"rust": {"thread 'main' panicked at src/cart.rs:12:5:\nstack backtrace:\n   2: shop::Cart::total\n             at ./src/cart.rs:12:5",
			"src/cart.rs:12|src/cart.rs:12 shop::Cart::total"},
		"php":   {"Uncaught Error: x in /b/Cart.php:12\n#0 /b/index.php(3): Cart->total()\nWarning: y in /b/Tax.php on line 8", "/b/Cart.php:12|/b/index.php:3|/b/Tax.php:8"},
		"lua":   {"\t/b/cart.lua:12: in function 'total'\n\tinit.lua:3: in main chunk", "/b/cart.lua:12 total|init.lua:3"},
		"gcc":   {"../src/cart.c:12:5: error: x undeclared", "../src/cart.c:12"},
		"prose": {"why is version 1.2 at 10:30 slower than Cart.total?", ""},
	} {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n")} {
			var got []string
			for _, f := range Frames(text) {
				frame := strings.TrimSpace(fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Function))
				if f.Source != "" {
					frame += " [" + f.Source + "]"
				}
				if f.Installed {
					frame += " installed"
				}
				got = append(got, frame)
			}
			if strings.Join(got, "|") != c.want {
				t.Errorf("%s: got %q", name, got)
			}
		}
	}
}

func TestARunawayRecursionKeepsItsInnermostFrame(t *testing.T) {
	frames := Frames(strings.Repeat("  File \"a.py\", line 1, in f\n", 2*maxFrames) + "  File \"b.py\", line 2, in g\n")
	if len(frames) != maxFrames || frames[0].Function != "g" {
		t.Errorf("got %d frames, from %+v", len(frames), frames[0])
	}
}

func TestAMessageFindsItsString(t *testing.T) {
	text := NewText("it says\nError: no such option:   --colour (try\n--help instead)")
	for source, want := range map[string]bool{
		`raise E(f"no such option: {name}")`:                   true,
		`fmt.Errorf("no such option: %-8s", name)`:             true,
		"throw new Error(`no such option: ${name}`)":           true,
		`raise "no such option: #{name} (try --help instead)"`: true,
		`fail('no such option: ' . $name);`:                    true,
		`fatalError("no such option: \(name)")`:                true,
		`_("No such option: %(name)s\n")`:                      true,
		`raise E("no such option: %s in this group")`:          false,
		`// prints "no such option: x"`:                        false,
		`label = "such option"`:                                false,
	} {
		if letters, line := text.Quote("def f():\n" + source); (letters > 0) != want || want && line != 1 {
			t.Errorf("%s: got %d letters on line %d", source, letters, line)
		}
	}
	if letters, _ := NewText("where is the rate limit applied").Quote(`name = "rate limit"`); letters > 0 {
		t.Error("two words of a sentence were taken for a message")
	}
}
