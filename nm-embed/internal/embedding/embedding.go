// Package embedding holds what all embedders share: their interface, and how a
// record becomes the text that a model reads.
package embedding

import (
	"context"
	"errors"
	"math"

	"neuralmind/schema/record"
)

// Embedder turns texts into vectors. It is safe for concurrent use.
type Embedder interface {
	// Embed returns a vector of unit length for each text.
	Embed(ctx context.Context, texts []Text) (Result, error)
	// Capacity says how to divide work among calls to Embed.
	Capacity() Capacity
}

// Capacity is the most texts that one call takes, and the most calls worth making at once.
type Capacity struct {
	Batch, Workers int
}

// Result is the vectors of some texts, in their order, and the model that made them.
type Result struct {
	Model   record.Model
	Vectors [][]float32
}

// Problem is a failure that the user can mend.
type Problem struct {
	Cause  error
	Remedy string
}

func (p *Problem) Error() string { return p.Cause.Error() + "; " + p.Remedy }
func (p *Problem) Unwrap() error { return p.Cause }

// Normalize scales a vector to unit length, in place.
func Normalize(vector []float32) error {
	var squares float64
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	length := math.Sqrt(squares)
	if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
		return errors.New("the model gave a vector that is empty, zero or not finite")
	}
	for i, value := range vector {
		vector[i] = float32(float64(value) / length)
	}
	return nil
}
