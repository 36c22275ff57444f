package cell

import (
	"errors"
	"strconv"
	"testing"
	"time"
)

func FuzzNumbersAgreeWithStrconv(f *testing.F) {
	for _, seed := range []string{"($1,234.50)", "1.234,5 €", "-.5e-3", "1,23,456", "12 kg", "１２"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, ok := ParseNumber(Tidy(text))
		for _, mark := range []byte{Point, Comma} {
			plain, isNumber := n.Plain(mark)
			if !ok || !isNumber {
				continue
			}
			got, err := strconv.ParseFloat(plain, 64)
			want, plainErr := strconv.ParseFloat(text, 64)
			if errors.Is(err, strconv.ErrSyntax) || mark == Point && plainErr == nil && got != want {
				t.Errorf("%q with %c is spelled %q", text, mark, plain)
			}
		}
	})
}

func FuzzDatesAgreeWithTheCalendar(f *testing.F) {
	for _, seed := range []string{"2024-02-29T23:59:59.5+01:00", "31/04/19", "Mon, 4th March 2019 at 1:05 PM"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, ok := ParseDate(text)
		for order := range Order(len(OrderNames)) {
			day, isDay := date.In(order, 1950)
			if !ok || !isDay {
				continue
			}
			if _, err := time.Parse(time.DateOnly, day.String()); err != nil || date.Seconds < 0 || date.Seconds > 24*60*60 {
				t.Errorf("%q is %v and %d seconds: %v", text, day, date.Seconds, err)
			}
			if want, err := time.Parse(time.DateTime, text); err == nil && day.At(date.Seconds) != want.Format(time.DateTime) {
				t.Errorf("%q is %s", text, day.At(date.Seconds))
			}
		}
	})
}
