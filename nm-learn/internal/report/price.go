package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/spell"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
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

// Price declares the command.
var Price = cli.Verb{
	Name:    "price",
	Summary: "Put a ledger's tokens in dollars",
	Details: "Passes every record on, and adds a priced record after each ledger record.",
	Example: "nm-learn ledger | nm-learn price --price 2.5",
	New:     func() cli.Command { return new(pricing) },
}

type pricing struct {
	Model         string   `long:"model" value-name:"NAME" description:"The model to price for (default: the setting usage.model)"`
	Price         *float64 `long:"price" value-name:"DOLLARS" description:"The price of a million input tokens (default: the setting usage.price, or the model's)"`
	QueriesPerDay int      `long:"queries-per-day" value-name:"N" default:"100" description:"The volume to project to"`
}

func (c *pricing) Run(_ context.Context, std cli.IO) error {
	if c.QueriesPerDay < 0 {
		return cli.Usagef("--queries-per-day cannot be negative")
	}
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	rate, err := c.choose(settings.Get(p, settings.PriceModel).Text, settings.Get(p, settings.Price).Number())
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		if pipe.Pass(line); line.Type != record.TypeLedger {
			return nil
		}
		return stream.Apply(line, func(l record.Ledger) error { pipe.Emit(price(rate, l.Lifetime)); return nil })
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}

// choose takes the user's own price only for the user's own model.
func (c *pricing) choose(ownModel string, ownPrice float64) (record.Priced, error) {
	d := record.Priced{Model: cmp.Or(c.Model, ownModel), QueriesPerDay: c.QueriesPerDay, Days: monthDays}
	listed, known := listPrices()[d.Model]
	switch {
	case c.Price != nil && !(*c.Price > 0 && *c.Price < million):
		return d, cli.Usagef("--price must be the dollars for a million tokens, above 0, such as 2.5")
	case c.Price != nil:
		d.Price, d.PriceSource = *c.Price, "flag"
	case ownPrice > 0 && d.Model == ownModel:
		d.Price, d.PriceSource = ownPrice, "setting"
	case known:
		d.Price, d.PriceSource, d.AsOf = listed, "list", pricesAsOf
	default:
		return d, cli.Usagef("no price is known for %q; give --price, or choose from %s", d.Model, strings.Join(slices.Sorted(maps.Keys(listPrices())), ", "))
	}
	return d, nil
}

func price(d record.Priced, uses []record.Tally) record.Priced {
	var sum record.Tally
	var queries float64
	for _, t := range uses {
		if sum.Add(t); t.Kind == record.UseQuery {
			queries += float64(t.Count)
		}
	}
	cost := func(tokens int) float64 { return float64(tokens) / million * d.Price }
	saved := cost(sum.Baseline - sum.Tokens)
	d.Baseline, d.Actual, d.Saved = spell.Round(cost(sum.Baseline), 4), spell.Round(cost(sum.Tokens), 4), spell.Round(saved, 4)
	if daily := saved * float64(d.QueriesPerDay); queries > 0 {
		d.Daily, d.Monthly = spell.Round(daily/queries, 2), spell.Round(daily*monthDays/queries, 2)
	}
	return d
}
