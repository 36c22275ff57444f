package main

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

const (
	// pastesPerSet is how many messages, and how many traces, are made from one repository.
	pastesPerSet = 12
	traceDepth   = 3
	// maxDrift is how far a frame's line may be from today's.
	maxDrift = 40
)

// paste is pasted text, and the line that it should lead to.
type paste struct {
	text, path string
	line       int
}

// function is a place that a frame can name.
type function struct {
	record.Symbol
	line int
}

func measurePasted(b *bench) (*table, error) {
	b, err := b.withSymbolSets()
	if err != nil {
		return nil, err
	}
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "Pasted errors that lead to their place",
		columns: []string{"Repository", "Messages", "Messages, words only", "Traces", "Traces, words only"},
	}
	var allMessages, allTraces [][]float64
	for _, set := range b.sets {
		messages, traces, err := b.askPastes(driver, set)
		if err != nil {
			return nil, err
		}
		t.add(slices.Concat([]string{set.Name}, pasteCells(messages), pasteCells(traces))...)
		allMessages, allTraces = append(allMessages, messages...), append(allTraces, traces...)
	}
	t.add(slices.Concat([]string{"**All**"}, pasteCells(allMessages), pasteCells(allTraces))...)
	t.note(`A paste counts when the best hit of "query" holds the line that raises the message, or that of the innermost frame.`)
	t.note("Messages are the repository's own strings with their placeholders filled, alone or in a sentence.")
	t.note("Traces are made up in each language's format from %d random functions, with another machine's paths, library frames, and lines up to %d off.", traceDepth, maxDrift)
	return t, nil
}

func pasteCells(rows [][]float64) []string {
	if len(rows) == 0 {
		return []string{"", ""}
	}
	return []string{countOf(means(rows)[0], rows), countOf(means(rows)[1], rows)}
}

func (b *bench) askPastes(driver ours, set suite.Set) (messageRows, traceRows [][]float64, err error) {
	b.progress("%s: pasting errors", set.Name)
	root, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Root(set)
	if err != nil {
		return nil, nil, err
	}
	if err := driver.buildWithVectors(root); err != nil {
		return nil, nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	messages, functions, err := pasteMaterial(driver, root, set, random)
	if err != nil {
		return nil, nil, err
	}
	if messageRows, err = b.askAll(driver, root, messages); err != nil {
		return nil, nil, err
	}
	traceRows, err = b.askAll(driver, root, makeTraces(set, functions, random))
	return messageRows, traceRows, err
}

func (b *bench) askAll(driver ours, root string, pastes []paste) ([][]float64, error) {
	rows := make([][]float64, len(pastes))
	for i, p := range pastes {
		for _, variant := range []ours{driver, driver.wordsOnly()} {
			result, err := variant.query(root, p.text)
			if err != nil {
				return nil, err
			}
			found := len(result.Hits) > 0 && result.Hits[0].Path == p.path && result.Hits[0].Lines.Contains(record.Span{p.line, p.line})
			if rows[i] = append(rows[i], counted(found)); b.Mistakes && !found {
				b.progress("%s:%d is not first for %q", p.path, p.line, p.text)
			}
		}
	}
	return rows, nil
}

// pasteMaterial reads the files that the set's questions are about. A message that they raise twice has no one answer.
func pasteMaterial(driver ours, root string, set suite.Set, random *rand.Rand) (messages []paste, functions []function, err error) {
	var paths []string
	for _, question := range set.Questions {
		paths = append(paths, question.Gold[0].Path)
	}
	slices.Sort(paths)
	var all strings.Builder
	for _, file := range slices.Compact(paths) {
		symbols, text, err := driver.outline(root, file)
		if err != nil {
			return nil, nil, err
		}
		all.WriteString(text)
		messages = append(messages, raisedIn(file, text)...)
		for _, symbol := range symbols {
			if symbol.Kind.IsCallable() && !symbol.Declaration && symbol.Lines.Len() > 4 {
				functions = append(functions, function{symbol, symbol.Lines.Last() - 1})
			}
		}
	}
	messages = slices.DeleteFunc(messages, func(m paste) bool { return strings.Count(all.String(), m.text) > 1 })
	random.Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
	messages = messages[:min(len(messages), pastesPerSet)]
	for i := range messages {
		messages[i].text = fmt.Sprintf(settingsOfMessages[i%len(settingsOfMessages)], fill(messages[i].text, random))
	}
	return messages, functions, nil
}

var (
	raising     = regexp.MustCompile(`(?i)(?:raise|throw|panic|error|errors\.New|fail|warn)[^"'\x60\n]*\n?\s*f?\$?(?:"([^"\n]{12,})"|'([^'\n]{12,})'|\x60([A-Z$][^\x60\n]{11,})\x60)`)
	placeholder = regexp.MustCompile(`[$#]?\{[^}]*\}|\\\([^)]*\)|%[a-zA-Z]`)

	settingsOfMessages = []string{"%s", "Error: %s", "After the upgrade our nightly job stops with this, any idea why?\n\n2031-04-02 03:12:44 ERROR worker-3 %s"}
	fillings           = []string{"user_profile", "42", "/srv/data/report.json", "--colour", "OrderItem", "application/xml"}
)

func raisedIn(file, text string) (messages []paste) {
	for _, match := range raising.FindAllStringSubmatchIndex(text, -1) {
		start, end := max(match[2], match[4], match[6]), max(match[3], match[5], match[7])
		line := strings.TrimSpace(text[strings.LastIndexByte(text[:match[0]], '\n')+1 : start])
		inComment := strings.ContainsAny(line[:1], "/*#-")
		if literal := text[start:end]; !inComment && len(strings.Fields(placeholder.ReplaceAllString(literal, ""))) >= 3 {
			messages = append(messages, paste{literal, file, 1 + strings.Count(text[:start], "\n")})
		}
	}
	return messages
}

func fill(message string, random *rand.Rand) string {
	return placeholder.ReplaceAllStringFunc(message, func(string) string { return fillings[random.IntN(len(fillings))] })
}

// traceFormat is how a runtime prints a trace. A frame may use {path}, {file}, {package}, {name}, {qualified} and {line}.
type traceFormat struct {
	before, frame, after string
	innermostLast        bool
}

var traceFormats = map[string]traceFormat{
	"python": {
		"Traceback (most recent call last):\n  File \"/usr/lib/python3.12/threading.py\", line 1073, in _bootstrap_inner\n    self.run()\n",
		"  File \"/home/ci/app/.venv/lib/python3.12/site-packages/{path}\", line {line}, in {name}\n",
		"  File \"/usr/lib/python3.12/json/decoder.py\", line 337, in decode\nTypeError: expected string or bytes-like object, got 'NoneType'", true,
	},
	"go": {
		"panic: runtime error: index out of range [3] with length 3\n\ngoroutine 18 [running]:\ncontext.WithValue({0x0, 0x0})\n\t/usr/local/go/src/context/context.go:713 +0x125\n",
		"example.com/lib.{qualified}(0xc000132000)\n\t/home/ci/build/{path}:{line} +0x1d\n",
		"net/http.(*conn).serve(0xc0001b4000)\n\t/usr/local/go/src/net/http/server.go:2092 +0x5d0", false,
	},
	"typescript": {
		"TypeError: Cannot read properties of undefined (reading 'length')\n",
		"    at {qualified} (file:///Users/ci/build/{path}:{line}:17)\n",
		"    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)", false,
	},
	"java": {
		"Exception in thread \"main\" java.lang.NullPointerException\n\tat java.base/java.util.Objects.requireNonNull(Objects.java:233)\n",
		"\tat {package}.{qualified}({file}:{line})\n",
		"\tat org.example.shop.Main.main(Main.java:14)", false,
	},
	"csharp": {
		"System.NullReferenceException: Object reference not set to an instance of an object.\n   at System.Linq.Enumerable.First[TSource](IEnumerable`1 source)\n",
		"   at {package}.{qualified}(Object value) in C:\\agent\\_work\\{path}:line {line}\n",
		"   at Shop.Program.Main(String[] args) in C:\\shop\\Program.cs:line 12", false,
	},
	"ruby": {
		"NoMethodError: undefined method `each' for nil:NilClass\n",
		"\tfrom /var/lib/gems/3.2.0/gems/lib-4.1.0/{path}:{line}:in `{name}'\n",
		"\tfrom /var/lib/gems/3.2.0/gems/rack-3.0.8/lib/rack/head.rb:15:in `call'", false,
	},
	"lua": {
		"E5108: Error executing lua: attempt to index a nil value\nstack traceback:\n\t[C]: in function 'error'\n",
		"\t/home/ci/.local/share/nvim/{path}:{line}: in function '{name}'\n",
		"\t/home/ci/.config/nvim/init.lua:12: in main chunk", false,
	},
}

func makeTraces(set suite.Set, functions []function, random *rand.Rand) (traces []paste) {
	format, known := traceFormats[set.Language]
	for known && len(functions) > 0 && len(traces) < pastesPerSet {
		var trace paste
		frames := make([]string, traceDepth)
		for i := range slices.Backward(frames) {
			f := functions[random.IntN(len(functions))]
			frames[i] = format.write(set, f, max(1, f.line+random.IntN(2*maxDrift+1)-maxDrift))
			trace.path, trace.line = f.Path, f.line
		}
		if format.innermostLast {
			slices.Reverse(frames)
		}
		trace.text = format.before + strings.Join(frames, "") + format.after
		traces = append(traces, trace)
	}
	return traces
}

func (t traceFormat) write(set suite.Set, f function, line int) string {
	file := strings.TrimPrefix(path.Join(set.Root, f.Path), "src/")
	folder := path.Dir(file)
	if _, inside, found := strings.Cut(folder, "/java/"); found {
		folder = inside
	}
	if strings.Contains(t.frame, `\`) {
		file = strings.ReplaceAll(file, "/", `\`)
	}
	return strings.NewReplacer("{path}", file, "{file}", path.Base(f.Path), "{package}", strings.ReplaceAll(folder, "/", "."),
		"{name}", f.Name, "{qualified}", f.Qualified, "{line}", fmt.Sprint(line)).Replace(t.frame)
}
