// Package shop sells things.
package shop

import (
	"fmt"
	m "math"
	. "strings"
)

// Limits of a cart.
const (
	// MaxItems is the most a cart holds.
	MaxItems = 10
	A, B     = 1, 2
)

// ErrFull is returned by Add.
var ErrFull = fmt.Errorf("full")
var _ Priced = (*Cart[int])(nil)
var (
	hook = func() { var local int }
)

// Cart holds items.
type Cart[T any] struct {
	*sync.Mutex
	x, y  int // position
	Items []T
}

type Priced interface {
	fmt.Stringer
	Price() int
}

type ID = string

// Add puts an item in.
//
//go:noinline
func (c *Cart[T]) Add(item T) error {
	const local = 1
	return nil
}

func New() {}
func new() {}
