package rank

import "neuralmind/schema/record"

type setWeight struct {
	points float64
	// rare marks a signal that few hits have, which therefore does not count towards the ceiling.
	rare bool
}

// handSet holds every weight that is not fitted.
var handSet = map[string]setWeight{
	// The benchmarks' answers are always code, so a fit would bury a document even when it is the answer.
	"test":            {points: -3.3},
	"span_test":       {points: -2.5},
	"example":         {points: -2.5},
	"generated":       {points: -2},
	"vendored":        {points: -2},
	"document":        {points: -0.5},
	"data":            {points: -1},
	"wanted":          {points: 1.5},
	"usage":           {points: 2},
	"other_platform":  {points: -1.2},
	"history_partner": {points: 0.3},

	// Few of their questions name a symbol, quote one or prefer a place.
	"span_phrase":            {points: 2.5},
	"span_declaration":       {points: -2},
	record.SignalNamed:       {points: 2.5},
	record.SignalUnpreferred: {points: -6},

	// What past work says.
	"worked_on":      {points: 10, rare: true},
	"span_worked_on": {points: 7, rare: true},
	"recalled":       {points: 2, rare: true},
	"works_with":     {points: 0.6, rare: true},
	"rejected":       {points: -7, rare: true},

	// A pasted trace's frames and a pasted message's string outweigh any words.
	"traced":      {points: 20, rare: true},
	"span_traced": {points: 20, rare: true},
	"quoted":      {points: 8, rare: true},
	"span_quoted": {points: 8, rare: true},

	// An exact name is a tier of its own, above any sum of points. The others only steer points.
	record.SignalExact: {},
	record.SignalTask:  {},
	"words_found":      {},
}

// commonWeights returns the hand-set weights that are not rare.
func commonWeights() Weights {
	weights := Weights{}
	for signal, weight := range handSet {
		if !weight.rare {
			weights[signal] = weight.points
		}
	}
	return weights
}
