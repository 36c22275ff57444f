package policy

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// recent holds the calls that this process has admitted.
var recent limiter

type allowance struct{ file, actor string }

type limiter struct {
	mu sync.Mutex
	// expiries has the time at which each call stops counting, the earliest first.
	expiries map[allowance][]time.Time
}

func (l *limiter) admit(p Policy, actor string) error { return l.admitAt(time.Now(), p, actor) }

// admitAt counts a call against every section, or against none if one refuses it.
func (l *limiter) admitAt(now time.Time, p Policy, actor string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.expiries == nil {
		l.expiries = map[allowance][]time.Time{}
	}
	maps.DeleteFunc(l.expiries, func(_ allowance, ends []time.Time) bool { return len(ends) == 0 || !ends[len(ends)-1].After(now) })
	for _, r := range p.sections {
		key := allowance{r.path, actor}
		l.expiries[key] = slices.DeleteFunc(l.expiries[key], func(end time.Time) bool { return !end.After(now) })
		if len(l.expiries[key]) >= r.calls {
			return refuse(ReasonRate, "%s allows %q %d calls in %d s; wait, and call again", r.path, actor, r.calls, r.seconds)
		}
	}
	for _, r := range p.sections {
		key := allowance{r.path, actor}
		l.expiries[key] = append(l.expiries[key], now.Add(r.window()))
	}
	return nil
}
