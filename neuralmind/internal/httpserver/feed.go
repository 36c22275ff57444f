package httpserver

import (
	"context"
	"errors"
	"sync"

	"neuralmind/schema/record"
)

// maxLag is how many activities a listener may fall behind before it is dropped.
const maxLag = 1024

// follower reports activity until ctx ends. It calls ready first, once none can be missed.
type follower func(ctx context.Context, ready func(), tell func(record.Activity)) error

// feed shares one follower among all listeners, and runs it only while there are some.
type feed struct {
	mu      sync.Mutex
	current *broadcast
	running sync.WaitGroup
}

// broadcast is one run of the follower. The feed's lock guards it.
type broadcast struct {
	stop      context.CancelFunc
	listeners map[chan record.Activity]bool
	// err is why it ended, once ended is closed.
	ready, ended chan struct{}
	err          error
}

// listen returns the activities to come. The channel is closed
// if the follower ends or the listener is too slow.
func (f *feed) listen(ctx context.Context, follow follower) (activities <-chan record.Activity, leave func(), err error) {
	listener := make(chan record.Activity, maxLag)
	b := f.join(listener, follow)
	leave = func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.drop(b, listener)
	}
	select {
	case <-b.ready:
		return listener, leave, nil
	case <-b.ended:
		err = b.err
	case <-ctx.Done():
		err = ctx.Err()
	}
	leave()
	return nil, nil, err
}

func (f *feed) join(listener chan record.Activity, follow follower) *broadcast {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.current == nil {
		f.current = f.start(follow)
	}
	f.current.listeners[listener] = true
	return f.current
}

func (f *feed) start(follow follower) *broadcast {
	ctx, stop := context.WithCancel(context.Background())
	b := &broadcast{stop: stop, listeners: map[chan record.Activity]bool{}, ready: make(chan struct{}), ended: make(chan struct{})}
	f.running.Go(func() {
		defer close(b.ended)
		if b.err = follow(ctx, sync.OnceFunc(func() { close(b.ready) }), func(a record.Activity) { f.tell(b, a) }); b.err == nil {
			b.err = errors.New("the activity feed ended; connect again")
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		f.dropAll(b)
	})
	return b
}

func (f *feed) tell(b *broadcast, a record.Activity) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for listener := range b.listeners {
		select {
		case listener <- a:
		default:
			f.drop(b, listener)
		}
	}
}

func (f *feed) drop(b *broadcast, listener chan record.Activity) {
	if b.listeners[listener] {
		delete(b.listeners, listener)
		close(listener)
	}
	if len(b.listeners) == 0 && f.current == b {
		b.stop()
		f.current = nil
	}
}

func (f *feed) dropAll(b *broadcast) {
	for listener := range b.listeners {
		f.drop(b, listener)
	}
}

// close returns once no follower runs.
func (f *feed) close() {
	f.mu.Lock()
	if f.current != nil {
		f.dropAll(f.current)
	}
	f.mu.Unlock()
	f.running.Wait()
}
