package access

import (
	"slices"
	"testing"
)

func TestBuilding(t *testing.T) {
	item := Name("Item").Then(New)
	for got, want := range map[Path]Path{
		Name("Cart").Call(1).Member("items").Then(Each): "Cart(1).items/each",
		List.Of(item).Then(Index):                       "Item/new",
		Tuple.Of(Outside, This).Part(1):                 "/this",
		Object.Of("a", Self, "b", item).Member("a"):     "/self",
		Unknown.Member("a").Call(0).Member("b"):         "/unknown.b",
		Outside.Member("a"):                             "/outside",
		Dotted(`\App\User`, `\`):                        "/global.App.User",
		OneOf(Nothing, item, OneOf(This, item)):         "/either<Item/new,/this>",
		Name("a b"):                                     "/unknown",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSplitting(t *testing.T) {
	var steps []Step
	for p := Path("Box/new</map<a.b,c>,d(1)>.open()/1"); p != ""; {
		var step Step
		p, step = p.Split()
		steps = append(steps, step)
	}
	if want := []Step{"/1", "()", ".open", "</map<a.b,c>,d(1)>", "/new", "Box"}; !slices.Equal(steps, want) {
		t.Fatalf("got %q", steps)
	}
	if got := steps[3].Arguments(); !slices.Equal(got, []Path{"/map<a.b,c>", "d(1)"}) {
		t.Errorf("got %q", got)
	}
}

func TestPathsStayShort(t *testing.T) {
	p := Name("a")
	for range 100 {
		if p = Tuple.Of(p, p).Member("b").Call(1); len(p) > 2*longest {
			t.Fatalf("%d bytes", len(p))
		}
	}
}

func TestSitesSkipWhatIsMalformed(t *testing.T) {
	want := []Site{{3, Called, "f(0)"}, {12, Referenced, "Item/new"}}
	list := string(want[1].Append(want[0].Append(nil))) + "  7 rx"
	if got := slices.Collect(Sites(list)); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
