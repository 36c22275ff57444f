package run

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"neuralmind/schema/record"
)

// sale keeps money in cents, so that the expected values need no decimal arithmetic.
type sale struct {
	at           time.Time
	town         string
	cents, items int
	priced, paid bool
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomSales(r *rand.Rand) (sales []sale, csv string) {
	csv = "at,town,price,items,paid\n"
	for range 150 {
		at := time.Date(2019, 1, 1+r.IntN(200), r.IntN(24), 30, 0, 0, time.UTC)
		s := sale{at, pick(r, "Évry", "ÉVRY", "Oslo", "oslo", "Rome", ""), r.IntN(60) - 20, r.IntN(4), r.IntN(6) > 0, r.IntN(2) > 0}
		price := ""
		if s.priced {
			price = fmt.Sprintf("%.2f", float64(s.cents)/100)
		}
		sales, csv = append(sales, s), csv+fmt.Sprintf("%s,%s,%s,%d,%t\n", at.Format(time.DateTime), s.town, price, s.items, s.paid)
	}
	return sales, csv
}

type filter struct {
	text  string
	keeps func(sale) bool
}

func randomFilter(r *rand.Rand, like sale) filter {
	day := like.at.Format(time.DateOnly)
	return pick(r,
		filter{`{"column":"town","test":"not_in","values":["évry"]}`, func(s sale) bool { return s.town != "" && !strings.EqualFold(s.town, "évry") }},
		filter{`{"column":"town","test":"in","values":["OSLO","Rome"]}`, func(s sale) bool { return strings.EqualFold(s.town, "oslo") || s.town == "Rome" }},
		filter{`{"column":"at","test":"<=","values":["` + day + `"]}`, func(s sale) bool { return s.at.YearDay() <= like.at.YearDay() }},
		filter{`{"column":"at","period":"weekday","test":"in","values":["7"]}`, func(s sale) bool { return s.at.Weekday() == time.Sunday }},
		filter{`{"column":"at","period":"quarter","test":"in","values":["2019-Q2"]}`, func(s sale) bool { return s.at.Month() > 3 && s.at.Month() < 7 }},
		filter{`{"column":"price","test":">","values":["0.1"]}`, func(s sale) bool { return s.priced && s.cents > 10 }},
		filter{`{"column":"paid","test":"in","values":["true"]}`, func(s sale) bool { return s.paid }},
	)
}

// expect is an operation on prices. It is not finite where there is no result.
func expect(operation string, sales []sale, part filter) float64 {
	var cents []float64
	var sum, items, inPart float64
	for _, s := range sales {
		if s.priced {
			cents, sum, items = append(cents, float64(s.cents)), sum+float64(s.cents), items+float64(s.items)
			if part.keeps(s) {
				inPart += float64(s.cents)
			}
		}
	}
	slices.Sort(cents)
	n := len(cents)
	results := map[string]float64{"count": float64(n), "distinct": float64(len(slices.Compact(slices.Clone(cents))))}
	if n > 0 {
		results["total"], results["average"], results["ratio"], results["share"] = sum/100, sum/float64(100*n), sum/(100*items), 100*inPart/sum
		results["minimum"], results["maximum"], results["median"] = cents[0]/100, cents[n-1]/100, (cents[(n-1)/2]+cents[n/2])/200
	}
	if result, ok := results[operation]; ok && !math.IsInf(result, 0) {
		return result
	}
	return math.NaN()
}

func TestSelectionsAgreeWithAPlainComputation(t *testing.T) {
	f, r := empty(t), rand.New(rand.NewPCG(1, 1))
	sales, csv := randomSales(r)
	f.write("orders.csv", csv)
	f.tool("", "load", "orders.csv")
	for range 300 {
		operation := pick(r, "count", "distinct", "total", "average", "median", "minimum", "maximum", "ratio", "share")
		a, b, part := randomFilter(r, pick(r, sales...)), randomFilter(r, pick(r, sales...)), randomFilter(r, pick(r, sales...))
		shape := pick(r, "", `,"groups":[{"column":"town"}]`, `,"groups":[{"column":"town"}],"order":"highest","limit":1`)
		selection := fmt.Sprintf(`{"operation":%q,"measure":"price","filters":[%s,%s]%s%s}`, operation, a.text, b.text, shape,
			map[string]string{"ratio": `,"over":"items"`, "share": `,"part":[` + part.text + `]`}[operation])
		groups, want := map[string][]sale{}, map[string]float64{}
		for _, s := range sales {
			if shape == "" {
				groups[""] = append(groups[""], s)
			} else if a.keeps(s) && b.keeps(s) {
				groups[strings.ToLower(s.town)] = append(groups[strings.ToLower(s.town)], s)
			}
		}
		for town, group := range groups {
			want[town] = expect(operation, slices.DeleteFunc(group, func(s sale) bool { return !a.keeps(s) || !b.keeps(s) }), part)
		}
		if strings.Contains(shape, "limit") {
			want = winners(want)
		}
		if got := f.selects(selection); !agrees(got, want, operation == "total") {
			t.Fatalf("%s\ngot  %s\nwant %v", selection, got, want)
		}
	}
}

func winners(results map[string]float64) (best map[string]float64) {
	highest := math.Inf(-1)
	for town, result := range results {
		if town != "" && result > highest {
			highest, best = result, map[string]float64{}
		}
		if town != "" && result == highest {
			best[town] = result
		}
	}
	return best
}

func agrees(line string, want map[string]float64, exactly bool) bool {
	var answer record.Answer
	if json.Unmarshal([]byte(line), &answer) != nil || answer.Rows == nil || len(answer.Rows) != len(want) {
		return false
	}
	return !slices.ContainsFunc(answer.Rows, func(row []any) bool {
		town, _ := row[0].(string)
		expected, known := want[strings.ToLower(town)]
		got, isNumber := row[len(row)-1].(float64)
		return !known || isNumber == math.IsNaN(expected) || isNumber && (math.Abs(got-expected) > 1e-9 || exactly && got != expected)
	})
}
