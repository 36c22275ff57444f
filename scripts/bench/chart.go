package main

import (
	"cmp"
	"fmt"
	"html"
	"os"
	"slices"
	"strings"
)

// The chart's layout, in pixels, and the scores that its axis spans.
const (
	chartWidth, chartLeft, chartRight, chartTop, rowHeight = 740, 150, 30, 64, 24
	lowestScore, highestScore                              = 0.6, 1.0
	ourColour, peerColour                                  = "#0b6bcb", "#c2571a"
)

// pair is one repository's score for us and for semble.
type pair struct {
	name      string
	our, peer float64
}

// writeChart draws each pair as two dots on a line, in SVG.
func writeChart(path string, pairs []pair) error {
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(b.our, a.our) })
	x := func(score float64) float64 {
		return chartLeft + (max(score, lowestScore)-lowestScore)/(highestScore-lowestScore)*(chartWidth-chartLeft-chartRight)
	}
	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	bottom := chartTop + rowHeight*len(pairs)
	draw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" font-family="sans-serif" font-size="13" fill="#333">`, chartWidth, bottom+28)
	draw(`<rect width="100%%" height="100%%" fill="white"/>`)
	draw(`<text x="%d" y="22" font-size="15" font-weight="bold">NDCG@10 on semble's questions, scored as semble scores itself</text>`, chartLeft)
	draw(`<text x="%d" y="44"><tspan fill="%s">● NeuralMind</tspan><tspan dx="20" fill="%s">○ semble, published</tspan></text>`, chartLeft, ourColour, peerColour)
	for tick := lowestScore; tick < highestScore+0.01; tick += 0.1 {
		draw(`<path d="M%.1f %d V%d" stroke="#e4e4e4"/><text x="%.1[1]f" y="%[4]d" text-anchor="middle">%.1[5]f</text>`, x(tick), chartTop-6, bottom, bottom+18, tick)
	}
	for i, p := range pairs {
		y := chartTop + rowHeight*i + rowHeight/2
		draw(`<text x="%d" y="%d" text-anchor="end">%s</text>`, chartLeft-12, y+4, html.EscapeString(p.name))
		draw(`<path d="M%.1f %d H%.1f" stroke="#aaa" stroke-width="2"/>`, x(p.peer), y, x(p.our))
		draw(`<circle cx="%.1f" cy="%d" r="5" fill="white" stroke="%s" stroke-width="2"/>`, x(p.peer), y, peerColour)
		draw(`<circle cx="%.1f" cy="%d" r="5" fill="%s"/>`, x(p.our), y, ourColour)
	}
	draw(`</svg>`)
	return os.WriteFile(path, []byte(svg.String()), 0o644)
}
