package reference

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"neuralmind/schema/settings"
)

// Prefix starts the name of every variable of either program.
const Prefix = "NEURALMIND_"

// onlyVariables are read, but are not settings. The last three are read by this project's tests.
const onlyVariables = "ACTOR CONFIG_DIR COST_PER_1K_TOKENS HERMES_TIMEOUT MCP_TRANSPORT PROJECT TEST_BIN TEST_CHROMIUM TEST_MODEL"

// ignored lists the Python NeuralMind's variables that nothing here reads.
var ignored = []omission{
	{"LEARNING", "the Python NeuralMind ignores it too; NEURALMIND_MEMORY=0 stops learning"},
	{"REDACT_SECRETS", "secrets are always masked in the index"},
	{"PROVENANCE_INJECT", "trailers come up as decisions, which NEURALMIND_NOTE_INJECT=0 turns off"},
	{"SYNAPSE_OUTLIERS", `prompts are not checked for outliers; "neuralmind drift" checks a change`},
	{"RECALL_EXCERPT", "a prompt's block has one form; NEURALMIND_SYNAPSE_INJECT=0 turns it off"},
	{"DRIFT_REFRESH", "drift never reads the index, so there is nothing to refresh"},
	{"OVERLAP", "chunks cover a file once, and answers show the text around them"},
	{"TYPE_CHECK", "types are not verified here"},
	{"NO_INIT_HINT", "there is no such hint to silence"},
	{"BASH_MAX_CHARS BASH_SMALL BASH_TAIL OFFLOAD_THRESHOLD SEARCH_MAX", "it tuned the Python library's compressors; NEURALMIND_BASH_REPLACE=1 trims noisy logs"},
	{"BM25 BM25_CODE BM25_UNIFIED SPARSE", "there is one keyword index, and it is always used"},
	{"AUTO_INTENT_BOOST CODE_BOOST DOC_BOOST INTENT_POOL INTENT_RULES INTENT_THRESHOLD", "it tuned another ranking; --type code or --type docs prefers one kind of file"},
	{"CODE_SIGNAL_CAP DOC_HANDOFF EXAMPLE_FILE_FACTOR HUB_DAMPEN RERANK RERANK_MAX_MS RERANK_MODEL RETRIEVAL_EXPANSION STRUCTURAL_RECALL TEST_FILE_FACTOR",
		"it tuned another ranking; --explain shows this one's signals"},
	{"L3_FILE_DECAY L3_K L3_PER_FILE L3_POOL QUERY_LAYERS", "answers have no layers; --budget sets their size"},
	{"BUDGET_WARNING_FRACTION CONTEXT_BUDGET_TOKENS PROACTIVE_EXPANSION PROACTIVE_EXPANSION_BUDGET_TOKENS PROACTIVE_EXPANSION_MAX_AGE_SECS PROACTIVE_EXPANSION_THRESHOLD",
		"each answer has its own --budget, and nothing is added to it later"},
	{"STRUCTURAL STRUCTURAL_HUB_DEGREE STRUCTURAL_MIN_CONFIDENCE", "the graph is always built, and unproven edges are listed apart"},
	{"FITNESS_WEIGHTS SELECTOR_AUTOTUNE TUNER_ENABLED TUNER_EVAL_DAYS TUNER_EXPLORE TUNER_GENERATIONS TUNER_HYSTERESIS TUNER_POPULATION",
		`no tuner runs; "neuralmind self-improve status" shows what adapts`},
	{"DOC_EVOLVER_GENERATIONS DOC_EVOLVER_HYSTERESIS DOC_EVOLVER_POPULATION", "optimize-docs takes this as a flag"},
	{"LLM_SEED SUMMARIZE", "no language model is asked while indexing or answering"},
	{"SESSION_SUMMARIES SUMMARY_EVERY_N_TURNS SUMMARY_MAX_KEPT", "sessions leave a recap and a transcript instead"},
	{"BGE_MODEL_DIR ORT_SESSION_CACHE", "one model is loaded, once; NEURALMIND_EMBED_URL chooses another"},
	{"EVAL_LLM_JUDGE PARITY_COVERAGE_FLOOR PARITY_FAITHFULNESS_FLOOR PARITY_FAITHFULNESS_TOL PARITY_REDUCTION_FLOOR PARITY_REDUCTION_TOL PARITY_SAMPLES",
		"it belongs to the Python NeuralMind's own test suites"},
	{"ISSUER_PRIVATE_KEY_HEX ISSUER_PUBLIC_KEY_HEX", "there are no licences to issue or check"},
	{"CMMC_REGISTRY", "the CMMC registry is not read"},
	{"AUDIT_KEY", "checkpoints of the audit log are not signed"},
}

// Variables lists those that something here reads.
func Variables() []string {
	var names []string
	for name := range strings.FieldsSeq(onlyVariables) {
		names = append(names, Prefix+name)
	}
	for _, setting := range settings.All() {
		if setting.Variable != "" {
			names = append(names, setting.Variable)
		}
	}
	slices.Sort(names)
	return names
}

// WhyIgnored says why one of the Python NeuralMind's variables has no effect, or returns nothing.
func WhyIgnored(variable string) string {
	name, ours := strings.CutPrefix(variable, Prefix)
	for _, o := range ignored {
		if ours && o.covers(name) {
			return o.why
		}
	}
	return ""
}

// Nearest returns the variable that is read and is spelled most like the given one.
// One that differs only by words added or dropped is nearer than any misspelling but the slightest.
func Nearest(variable string) string {
	wanted := strings.TrimPrefix(strings.ToUpper(variable), Prefix)
	distance := func(known string) int {
		known = strings.TrimPrefix(known, Prefix)
		edits := levenshtein.ComputeDistance(wanted, known)
		if strings.Contains("_"+known+"_", "_"+wanted+"_") || strings.Contains("_"+wanted+"_", "_"+known+"_") {
			return min(edits, 2)
		}
		return edits
	}
	return slices.MinFunc(Variables(), func(a, b string) int { return distance(a) - distance(b) })
}
