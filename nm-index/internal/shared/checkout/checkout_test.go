package checkout

import "testing"

func TestEveryWayOfCloningGivesOneName(t *testing.T) {
	for _, origin := range []string{
		"https://example.com/team/shop.git", "https://ci:p@ss/word@Example.com:8443/team/shop/", "https://example.com/team/shop?token=x",
		"git@example.com:team/shop.git", "ssh://git@example.com:22/team/shop.git", "example.com/team/shop",
	} {
		if got := normalise(origin); got != "example.com/team/shop" {
			t.Errorf("%s is named %s", origin, got)
		}
	}
}
