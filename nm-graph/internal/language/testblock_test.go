package language

import (
	"fmt"
	"strings"
	"testing"
)

func TestTestBlocksAndCallbacks(t *testing.T) {
	for _, c := range []struct{ name, language, text, want string }{
		{"nesting", "typescript", `describe('cart', () => {
  let cart;
  it.only("adds", async () => {
    const fetcher = () => 1;
    Date.now = () => 0;
  });
  test.each([[1]])('takes %d', n => {});
  it('has no function');
});`, "test cart|test cart.adds|function cart.adds.fetcher|test cart.takes %d"},
		{"untitled group", "javascript", "describe(Cart.name, () => { function make() {}\n it(`waits`, fakeAsync(() => {})) })", "test waits"},
		{"other calls", "javascript", "it.on('data', () => {}); schema.test('a', () => {})", ""},
		{"callback", "javascript", "beforeEach(() => { if (a) { const f = () => 1 }\n Date.now = () => 0; class A { b() {} } })", ""},
		{"module wrappers", "javascript", "(function () { function a() {} })();\ndefine([], function () { function b() {} })", "function a|function b"},
		{"rspec", "ruby", "RSpec.describe Cart do\n  def make; end\n  context 'empty' do\n    it('is free') { 1 }\n  end\nend",
			"test Cart|function Cart.make|test Cart.empty|test Cart.empty.is free"},
		{"exunit", "elixir", "defmodule T do\n  describe \"add/2\" do\n    test \"sums\", %{a: a} do\n    end\n  end\nend",
			"module T|test T.add/2|test T.add/2.sums"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, s := range outlineOf(t, c.language, c.text+"\n").Symbols {
				got = append(got, fmt.Sprint(s.Kind, " ", s.Qualified))
				if s.Kind == "test" && !s.Test {
					t.Errorf("%s is not marked as a test", s.Qualified)
				}
			}
			if strings.Join(got, "|") != c.want {
				t.Errorf("got  %s\nwant %s", strings.Join(got, "|"), c.want)
			}
		})
	}
}
