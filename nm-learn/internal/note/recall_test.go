package note

import (
	"slices"
	"testing"
	"time"

	"neuralmind/schema/record"
)

func TestWhatBecomesOfASecondLesson(t *testing.T) {
	for want, pairs := range map[record.NoteOutcome][][2]string{
		record.OutcomeDuplicate: {
			{"Run the linter before committing.", "run  linter before committing"},
			{"Use `pnpm` for PostgreSQL tools", "USE PNPM FOR POSTGRESQL TOOLS!"},
		},
		record.OutcomeSuperseded: {
			{"Run migrations before starting the server", "Always run the migrations before you start the dev server"},
			{"Before deploying, clear the cache", "Clear the cache before deploying"},
			{"Never edit generated files", "Do not edit the generated files by hand"},
			{"The API timeout is 30 seconds", "Note that the API request timeout is 30 seconds"},
		},
		record.OutcomeStored: {
			{"Retry uploads on failure", "Retry uploads on failure twice"},
			{"The offset is 1", "The offset is -1"},
			{"Pin the runtime to 1.2", "Pin the runtime to 1.20"},
			{"Cache the session token", "Don't cache the session token"},
			{"The key is called userId", "The key is called userID"},
			{"Pass -v to the runner", "Pass -V to the runner"},
			{"Write the plugin in C++", "Write the plugin in C#"},
			{"Builds need a clean tree", "Windows builds need a clean tree"},
			{"The flag is read at start", "The flag is read at start in cmd/main.go"},
			{"Sessions are kept in redis", "Sessions are kept in memcached"},
			{"Run lint before tests", "Run tests before lint"},
			{"Copy settings from staging to production", "Copy settings from production to staging"},
			{"Alice reviews Bob", "Bob reviews Alice"},
			{"The check is size < limit", "The check is size > limit"},
			{"Turn on tracing in tests", "Turn off tracing in tests"},
			{"超时是30秒", "超时是60秒"},
		},
	} {
		within(t, newProject(t), func(f fixture) {
			for _, pair := range pairs {
				f.check(f.forgetLessons())
				if f.remember(pair[0]); f.remember(pair[1]).Outcome != want {
					t.Errorf("%q is not %s", pair, want)
				}
			}
		})
	}
}

func TestAQuestionThatNamesTheOlderLessonGetsIt(t *testing.T) {
	within(t, newProject(t), func(f fixture) {
		for _, c := range [][3]string{
			{"The billing service listens on port 8001", "The search service listens on port 8002", "which port does the billing service use?"},
			{"Alice owns the deploy scripts", "Bob owns the deploy dashboards", "what deploy things does Alice own?"},
			{"Run make test before a commit", "Run make lint before a merge", "what do I run before a commit?"},
		} {
			f.remember(c[0])
			if f.remember(c[1]); f.recall(asks(c[2]))[0] != c[0] {
				t.Errorf("%q recalled %q", c[2], f.recall(asks(c[2])))
			}
		}
	})
}

func TestSayingAnOverruledLessonAgainMakesItTheNewer(t *testing.T) {
	within(t, newProject(t), func(f fixture) {
		const first, second = "The pool holds 10 connections", "The pool holds 20 connections"
		f.remember(first)
		f.remember(second)
		f.remember(first)
		if found := f.recall(asks("pool size")); !slices.Equal(found, []string{first, second}) {
			t.Errorf("recalled %q", found)
		}
	})
}

func TestOnlyATurnLeansOnItsNeighbours(t *testing.T) {
	within(t, newProject(t), func(f fixture) {
		lessons := []string{"api: Why are uploads slow? The proxy buffers them.", "db: Vacuum on Sundays.", "Docs are built with Sphinx."}
		turns := []string{"Ada: Hello there.", "Bo: Hi, good morning.", "Ada: Which editor theme do you like?", "Bo: Solarized, by far, on every machine."}
		for _, text := range slices.Concat(lessons, turns) {
			f.remember(text)
		}
		if found := f.recall(asks("slow uploads")); !slices.Equal(found, lessons[:1]) {
			t.Errorf("recalled %q", found)
		}
		if found := f.recall(asks("Which editor theme does Bo like?")); found[0] != turns[3] {
			t.Errorf("recalled %q", found)
		}
		if found := f.recall(asks("a good recipe for lentil soup")); found != nil {
			t.Errorf("recalled %q", found)
		}
	})
}

func TestConfidenceAndAgeOnlyBreakTies(t *testing.T) {
	within(t, newProject(t), func(f fixture) {
		for _, n := range []record.Note{
			{Text: "webhook signature mismatch", Confidence: 0.1, Created: "2019-01-01"},
			{Text: "webhook alpha bravo", Confidence: 0.9},
			{Text: "webhook charlie delta", Confidence: 0.5},
		} {
			f.check(f.Remember(n))
		}
		if found := f.recall(asks("webhook signature")); found[0] != "webhook signature mismatch" {
			t.Errorf("recalled %q", found)
		}
		if found := f.recall(asks("webhook")); found[0] != "webhook alpha bravo" || found[2] != "webhook signature mismatch" {
			t.Errorf("recalled %q", found)
		}
	})
}

func TestDatesInAQuestion(t *testing.T) {
	written := time.Date(2025, time.March, 10, 12, 0, 0, 0, time.UTC)
	for question, want := range map[string]bool{
		"what broke on 2025-03-08?": true, "on 8 March, 2025": true, "on March 9th": true, "what changed in March?": true,
		"in march 2025": true, "in March 2024": false, "on 20 March": false, "do ants march": false, "what broke?": false,
	} {
		if readCues(question).period.holds(written) != want {
			t.Errorf("%q: want %v", question, want)
		}
	}
}
