// Package tokens estimates how much of a model's context a text takes.
package tokens

import "unicode/utf8"

// PerToken is the weight of one token: four ASCII characters, or one of any other.
const PerToken = 4

// Weight measures text so that the weights of its parts add up to that of the whole.
func Weight(text string) int {
	weight := 0
	for _, r := range text {
		if weight++; r >= utf8.RuneSelf {
			weight += PerToken - 1
		}
	}
	return weight
}

// Count estimates the tokens in text.
func Count(text string) int { return (Weight(text) + PerToken - 1) / PerToken }
