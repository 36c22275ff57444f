package usage

import (
	"fmt"
	"math"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

type pricing struct {
	Cost          bool     `long:"cost" description:"Also estimate dollars, at the price of input tokens"`
	Model         string   `long:"model" value-name:"NAME" description:"The model to price for (default: the setting usage.model)"`
	Price         *float64 `long:"price" value-name:"DOLLARS" description:"The price of a million input tokens (default: the setting usage.price, or the model's)"`
	QueriesPerDay int      `long:"queries-per-day" value-name:"N" default:"100" description:"The volume that --cost projects to"`
}

// Dollars is a balance in money. Only Actual rests on counted tokens.
type Dollars struct {
	record.Priced
	PerQuery  int    `json:"baseline_tokens_per_query"`
	Estimated bool   `json:"estimated"`
	Basis     string `json:"basis"`
}

func (p pricing) wanted() bool { return p.Cost || p.Model != "" || p.Price != nil }

func (p pricing) stage() pipeline.Stage {
	stage := pipeline.Learn.With("price", fmt.Sprint("--queries-per-day=", p.QueriesPerDay)).Option("--model", p.Model)
	if p.Price != nil {
		stage = stage.And(fmt.Sprint("--price=", *p.Price))
	}
	return stage
}

func (d *Dollars) write(w *strings.Builder) {
	source := "your price"
	if d.AsOf != "" {
		source = "its list price in " + d.AsOf
	}
	fmt.Fprintf(w, "\nFor %s at $%g a million input tokens, %s\n\n", d.Model, d.Price, source)
	fmt.Fprintf(w, "  %-19s %13s  estimated\n  %-19s %13s\n", "Without NeuralMind", money(d.Baseline), "With it", money(d.Actual))
	fmt.Fprintf(w, "  %-19s %13s  estimated\n", "Saved", money(d.Saved))
	fmt.Fprintf(w, "  %-19s %13s  estimated, at %s queries a day (%s a day)\n", "A month", money(d.Monthly), command.Count(d.QueriesPerDay), money(d.Daily))
}

func money(dollars float64) string {
	if dollars = command.Round(dollars, 2); dollars < 0 {
		return fmt.Sprintf("-$%.2f", -dollars)
	}
	return fmt.Sprintf("$%.2f", math.Abs(dollars)) // there is a negative zero
}
