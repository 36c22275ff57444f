package store_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"neuralmind/schema/record"
)

func TestUntidyFilesGiveTheCleanTable(t *testing.T) {
	const clean = "item,day,amount\nCafé,2019-03-04,1234.5\nNut,2019-03-15,-2\n"
	wide := "\xff\xfe"
	for _, r := range clean {
		wide += string([]byte{byte(r), 0})
	}
	for name, content := range map[string]string{
		"clean":    clean,
		"mark, CR": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":   wide,
		"1252":     strings.ReplaceAll(clean, "é", "\xe9"),
		"German":   "item;day;amount\r\nCafé;04.03.2019;1.234,50\r\nNut;15.03.2019;-2",
		"sep":      "sep=|\nitem|day|amount\nCafé|4 March 2019|1 234.5\nNut|15-Mar-19|2-\n",
		"American": "item , day,amount,\n \"Café\" ,\"Mar 4th, 2019\",\"1,234.50\",\nNut,3/15/19,(2),\n",
		"report":   "Sales\nBy,us\n\nitem,day,amount\nCafé,20190304,1234.5\n,,\nitem,day,amount\nNut,20190315,−2\nTotal,,1232.5\n\nSource: tills\n",
		"array":    `[{"item":"Café","day":"2019-03-04T00:00:00Z","amount":1234.5},{"amount":-2,"item":"Nut","day":"2019/3/15"}]`,
		"envelope": `{"ok":[1],"data":{"rows":[{"item":"Café","day":"2019-03-04","amount":1.2345e3},{"item":"Nut","day":"2019-03-15","amount":"-2"}]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			p, source := sourceOf(t, "t.txt", content)
			expect(t, dump(t, p, source), "item:key day:date amount:number = 'Café','2019-03-04',1234.5|'Nut','2019-03-15',-2.\n")
		})
	}
}

func TestAnAmbiguityIsNamedAndItsFlagSettlesIt(t *testing.T) {
	for _, c := range []struct {
		content, flag string
		dialect       record.Dialect
		want          string
	}{
		{"a;n\nx;1.234\n", "--decimal", record.Dialect{Decimal: "comma"}, "'x',1234."},
		{"a,n\nx,\"1,234\"\n", "--decimal", record.Dialect{Decimal: "comma"}, "'x',1.234."},
		{"d\n03/04/2019\n", "--dates", record.Dialect{Dates: "dmy"}, "'2019-04-03'"},
		{"d\n19-03-14\n", "--dates", record.Dialect{Dates: "ymd", Century: "1900"}, "'1919-03-14'"},
		{"x,1\ny,2\n", "--header", record.Dialect{Header: "none"}, "= 'x',1|'y',2."},
		{"a,n\nTotal,5\nShell,6\n", "--totals", record.Dialect{Totals: "keep"}, "= 'Total',5|'Shell',6."},
		{"a,n\nx,1\ny,2\n,3\n\nSource: tills\n", `line 4 ("3") may be a total`, record.Dialect{Totals: "drop"}, "= 'x',1|'y',2."},
		{"a,n\nx,1\ny,2\nz,4\nAll cities,7\n\nSource: tills\n", `line 5 ("All cities") may be a total`, record.Dialect{Totals: "drop"}, "= 'x',1|'y',2|'z',4."},
		{"a,n\nx,1\ny,2\nz,4\nAll,7\n", "--totals", record.Dialect{Totals: "keep"}, "|'z',4|'All',7."},
		{"a,n\nx,1\ny,3\nAverage,2\n", `line 4 ("Average") may be a total`, record.Dialect{Totals: "drop"}, "= 'x',1|'y',3."},
		{"a,n\nx,1\ny,3\nMean,2\nTotal,4\n", `line 4 ("Mean") may be a total`, record.Dialect{Totals: "drop"}, "= 'x',1|'y',3."},
		{"a,n\nx,1\ny,2\n,3\n", "--totals", record.Dialect{Totals: "keep"}, "= 'x',1|'y',2|NULL,3."},
		{"a,n\nx,1\ny,2\n,3\nz,4\n,4\n,7\n", `line 4 ("3") may be a total`, record.Dialect{Totals: "drop"}, "= 'x',1|'y',2|'z',4."},
		{"a,n\nx,1\ny,2\n,3\nz,4\n", "--totals", record.Dialect{Totals: "keep"}, "= 'x',1|'y',2|NULL,3|'z',4."},
		{"g;a;n\nN;x;1.000,5\nN;y;2\nN;;1.002,5\nS;z;4\n", "line 4", record.Dialect{Totals: "drop"}, "= 'N','x',1000.5|'N','y',2|'S','z',4."},
		{"g,a,n,m\nN,x,$1,2\n,y,$2,4\n,,$3,3\nS,z,$4,1\n", "line 4", record.Dialect{Totals: "drop"}, "= 'N','x',1,2|NULL,'y',2,4|'S','z',4,1."},
		{"a,n\nx,1\ny,tbd\nz,3\n", `line 3 ("tbd"); mend them, or give --missing`, record.Dialect{Missing: []string{"tbd"}}, "n:number = 'x',1|'y',NULL|"},
		{`{"a":[{"n":1}],"b":[{"n":2}]}`, "--sheet", record.Dialect{Sheet: "b"}, "= 2."},
	} {
		p, source := sourceOf(t, "t.txt", c.content)
		expect(t, dump(t, p, source), c.flag)
		source.Dialect = c.dialect
		expect(t, dump(t, p, source), c.want)
	}
}

func TestCellsAreWhatTheirColumnShows(t *testing.T) {
	for content, want := range map[string]string{
		"country,cover,n\nNA,None,NA\nDE,Full,1\n":             "= 'NA','None',NULL|'DE','Full',1.",
		"a,order_id,b\n007,1.0,9007199254740993\n":             "a:key order_id:key b:key = '007','1','9007199254740993'.",
		"year,passengers,Cost ($),cut\n2019,2,3,5%\n":          "year:year passengers:number Cost ($):number$ cut:number% =",
		"name,who,card\nA,a@example.org,4111111111111111\n":    "name:key! who:key! card:key! =",
		"a,n\nx,1\ny,2\nz,4\nw,7\nAverage,3.5\nv,1\n":          "|'w',7|'Average',3.5|'v',1.",
		"a,n\nx,1\ny,2\nz,4\nw,7\n":                            "|'z',4|'w',7.",
		"a,n\nGood,12\nFair,30\nAverage,9\n":                   "|'Average',9.",
		"a,n\nHope,12\nGrace,30\nAll Saints,9\n":               "|'All Saints',9.",
		"a,n,n\nx,1,2\n":                                       `"n_2" is named so because an earlier column is "n" too`,
		",a,A\n0,x,y\n1,z\n":                                   "column_1:number a:key A_2:key = 0,'x','y'|1,'z',NULL.",
		"a,n\nx,1\ny,2\n,7\nz,4\n,5\n":                         "= 'x',1|'y',2|NULL,7|'z',4|NULL,5.",
		"a,n\nx,1\ny,2\n,4\nTotal,7\n":                         "= 'x',1|'y',2|NULL,4.",
		"a,n\nx,0\ny,1\n,1\nz,0\n":                             "= 'x',0|'y',1|NULL,1|'z',0.",
		"a,b,n\nx,p,1\ny,q,2\nz,,3\n":                          "= 'x','p',1|'y','q',2|'z',NULL,3.",
		"a,n\nx,$1\ny,€2\n":                                    "not all in one unit",
		"a;b\n1,5;1.234\n":                                     "= 1.5,1234.",
		"n\n1,5\n2,25\n":                                       "= 1.5|2.25.",
		"a,n\n,kg\nx,2\n":                                      "n (kg):numberkg = 'x',2.",
		"a,n\nx,1\ny,1,500\nz,2\n":                             "line 3 has 3 cells and the header has 2",
		"a,n\nx,1\nw,2\n\"y,1\nz,2\n":                          "line 4 opens a quote",
		"a,b\n5\" nail,\"x\r\n\"\"y\"\"\"\n":                   "= '5\" nail','x\n\"y\"'.",
		"at,ok\n3/14/2019 12:05 AM,Yes\n3/4/2019 1:00 pm,no\n": "= '2019-03-14 00:05:00','true'|'2019-03-04 13:00:00','false'.",
		"n\n" + strings.Repeat("1\n", 5000) + "x\n":            `line 5002 ("x")`,
		"{\"a\":{\"b\":1}}\n{\"c\":[2]}\n":                     "a.b:number c:key = 1,NULL|NULL,'[2]'.",
		"{\"a\":1}\n{\"a\":":                                   "line 2 is not a whole JSON value",
	} {
		p, source := sourceOf(t, "t.txt", content)
		expect(t, dump(t, p, source), want)
	}
}

func TestSyslog(t *testing.T) {
	p, source := sourceOf(t, "t.log", "<11>Dec 31 23:59:59 web sshd[7]: no: way\n  stray\nJan  1 00:00:01 db cron: ran\n"+
		`<165>1 2024-10-11T22:14:15.003Z web app - ID47 [x@1 a="\]"] hello`+"\n")
	expect(t, dump(t, p, source), "Its lines have no year", "1 in all: line 2")
	source.Dialect.Year = "2024"
	expect(t, dump(t, p, source), "= '2023-12-31 23:59:59','web','sshd','error','no: way'|'2024-01-01 00:00:01','db','cron',NULL,'ran'|"+
		"'2024-10-11 22:14:15','web','app','notice','hello'.")
}

func TestWorkbook(t *testing.T) {
	p, source := sourceOf(t, "t.xlsx", "")
	book := excelize.NewFile()
	day := time.Date(2019, 3, 4, 0, 0, 0, 0, time.UTC)
	for at, row := range map[string][]any{
		"A1": {"Sales"},
		"A3": {"region", "day", "cut", "price", "zip", "paid"},
		"A4": {"North", day, 0.07, 1.234, 501, true},
		"A5": {nil, day, 0.5, -2, 90210, false},
		"A6": {"Total", nil, nil, -0.766},
	} {
		check(t, book.SetSheetRow("Sheet1", at, &row))
	}
	check(t, book.SetCellFormula("Sheet1", "D5", "1-3"))
	for column, code := range map[string]string{"B": "dd/mm/yy", "C": "0%", "D": `[$€-407]#,##0;\(#,##0\)`, "E": "00000"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		check(t, err)
		check(t, book.SetCellStyle("Sheet1", column+"4", column+"5", style))
	}
	check(t, book.MergeCell("Sheet1", "A1", "F1"))
	check(t, book.MergeCell("Sheet1", "A4", "A5"))
	for _, name := range []string{"Empty", "More"} {
		_, err := book.NewSheet(name)
		check(t, err)
	}
	check(t, book.SetSheetCol("More", "B2", &[]any{"n", 1.234}))
	check(t, book.SaveAs(filepath.Join(p.Root, "t.xlsx")))
	expect(t, dump(t, p, source), "region:category day:date cut:number% price:number€ zip:key paid:boolean = "+
		"'North','2019-03-04',7,1.234,'00501','true'|'North','2019-03-04',50,-2,'90210','false'.\nn:number = 1.234.", "totals on line 6")
}
