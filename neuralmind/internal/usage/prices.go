package usage

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/settings"
)

const (
	pricesAsOf = "2026-07"
	monthDays  = 30
	million    = 1e6
)

// listPrices are dollars for a million input tokens, as the Python NeuralMind lists them for [pricesAsOf].
func listPrices() map[string]float64 {
	return map[string]float64{
		"claude-fable-5": 10, "claude-opus-4-8": 5, "claude-sonnet-5": 3, "claude-sonnet-4-6": 3, "claude-haiku-4-5": 1,
		"gpt-5.1": 1.25, "gpt-5-mini": 0.25, "gemini-2.5-pro": 1.25, "gemini-2.5-flash": 0.3,
	}
}

type pricing struct {
	Cost          bool     `long:"cost" description:"Also estimate dollars, at the price of input tokens"`
	Model         string   `long:"model" value-name:"NAME" description:"The model to price for (default: the setting usage.model)"`
	Price         *float64 `long:"price" value-name:"DOLLARS" description:"The price of a million input tokens (default: the setting usage.price, or the model's)"`
	QueriesPerDay int      `long:"queries-per-day" value-name:"N" default:"100" description:"The volume that --cost projects to"`
}

// Dollars is a balance in money. Only Actual rests on counted tokens.
type Dollars struct {
	Model string  `json:"model"`
	Price float64 `json:"price_per_mtok"`
	// PriceSource is "list", "setting" or "flag". A list price has its month in AsOf.
	PriceSource string `json:"price_source"`
	AsOf        string `json:"price_as_of,omitempty"`

	Baseline float64 `json:"baseline_cost_total"`
	Actual   float64 `json:"actual_cost_total"`
	Saved    float64 `json:"saved_total"`
	// Daily is what was saved for each query, after all costs, times QueriesPerDay. Monthly is Days of that.
	Daily         float64 `json:"daily_saved"`
	Monthly       float64 `json:"monthly_saved"`
	QueriesPerDay int     `json:"queries_per_day"`
	Days          int     `json:"days"`

	PerQuery  int    `json:"baseline_tokens_per_query"`
	Estimated bool   `json:"estimated"`
	Basis     string `json:"basis"`
}

func (p pricing) wanted() bool { return p.Cost || p.Model != "" || p.Price != nil }

func (p pricing) price(s *command.Session, b *Balance) (*Dollars, error) {
	if p.QueriesPerDay < 0 {
		return nil, cli.Usagef("--queries-per-day cannot be negative")
	}
	d, err := p.choose(s.Setting(settings.PriceModel).Text, s.Setting(settings.Price).Number())
	if err != nil {
		return nil, err
	}
	cost := func(tokens int) float64 { return float64(tokens) / million * d.Price }
	d.Baseline, d.Actual, d.Saved = round(cost(b.Baseline), 4), round(cost(b.Used), 4), round(cost(b.Saved), 4)
	daily := cost(b.Saved) * float64(p.QueriesPerDay)
	d.Daily, d.Monthly, d.QueriesPerDay, d.Days = per(daily, b.Queries, 2), per(daily*monthDays, b.Queries, 2), p.QueriesPerDay, monthDays
	d.PerQuery, d.Estimated, d.Basis = b.PerQuery, true, "Input tokens are priced once each, without caching. "+b.Disclosure
	return d, nil
}

// choose takes the user's own price only for the user's own model.
func (p pricing) choose(ownModel string, ownPrice float64) (*Dollars, error) {
	d := &Dollars{Model: cmp.Or(p.Model, ownModel)}
	listed, known := listPrices()[d.Model]
	switch {
	case p.Price != nil && !(*p.Price > 0 && *p.Price < million):
		return nil, cli.Usagef("--price must be the dollars for a million tokens, above 0, such as 2.5")
	case p.Price != nil:
		d.Price, d.PriceSource = *p.Price, "flag"
	case ownPrice > 0 && d.Model == ownModel:
		d.Price, d.PriceSource = ownPrice, "setting"
	case known:
		d.Price, d.PriceSource, d.AsOf = listed, "list", pricesAsOf
	default:
		return nil, cli.Usagef("no price is known for %q; give --price, or choose from %s", d.Model, strings.Join(slices.Sorted(maps.Keys(listPrices())), ", "))
	}
	return d, nil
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
	if dollars = round(dollars, 2); dollars < 0 {
		return fmt.Sprintf("-$%.2f", -dollars)
	}
	return fmt.Sprintf("$%.2f", math.Abs(dollars)) // there is a negative zero
}
