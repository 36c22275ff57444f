TOOLS := neuralmind neuralmind-mcp neuralmind-serve nm-graph nm-embed nm-index nm-index-pg nm-learn nm-select nm-hook nm-pdf nm-report nm-table
CGO_TOOLS := nm-graph nm-embed
PREFIX ?= $(HOME)/.local
DISTDIR ?= .cache/dist

PURE_TOOLS := $(filter-out $(CGO_TOOLS),$(TOOLS))
package = $(if $(wildcard $1/go.mod),./$1,$(wildcard ./*/cmd/$1))
PACKAGES = $(foreach tool,$(TOOLS),$(call package,$(tool)))
HOST := $(shell go env GOHOSTOS)/$(shell go env GOHOSTARCH)
PLATFORM := $(shell GOOS=$(GOOS) go env GOOS)/$(shell GOARCH=$(GOARCH) go env GOARCH)
ON_HOST := $(if $(filter $(HOST),$(PLATFORM)),,GOOS= GOARCH= CC=)
BIN := $(if $(ON_HOST),.cache/cross/$(PLATFORM),bin)
LIBRARY := libonnxruntime.$(if $(filter darwin/%,$(PLATFORM)),dylib,so)
DELIVER = $(ON_HOST) go run ./scripts/dist --bin $(BIN) --platform $(PLATFORM)
ROOT = $(DESTDIR)$(PREFIX)
LIBEXECDIR = $(ROOT)/libexec/neuralmind

# Tests in every module find the real programs and the real model here.
export NEURALMIND_TEST_BIN := $(CURDIR)/bin
export NEURALMIND_TEST_MODEL := $(CURDIR)/.cache/model

.PHONY: build buildable host-build dist install uninstall demo model test test-agents test-install test-mcp test-postgres test-ui soak race fuzz vuln docs lint bench fit clean FORCE
.DELETE_ON_ERROR:

build: $(TOOLS:%=$(BIN)/%)

# Go knows best what is out of date, so it is always asked.
$(TOOLS:%=$(BIN)/%): $(BIN)/%: FORCE | buildable
	CGO_ENABLED=$(if $(filter $*,$(CGO_TOOLS)),1,0) go build -trimpath -buildvcs=false -o $@ $(call package,$*)

$(BIN)/nm-embed: $(BIN)/$(LIBRARY)

$(BIN)/$(LIBRARY): scripts/onnxruntime/sources.go | buildable
	@mkdir -p $(BIN)
	@echo "Fetching ONNX Runtime"
	@$(ON_HOST) go run ./scripts/onnxruntime $@ $(PLATFORM) || \
		echo "Without ONNX Runtime, search uses words alone. docs/reference/indexing.md says how to add it."

buildable:
ifeq ($(filter linux/% darwin/%,$(PLATFORM)),)
	$(error There is no build for $(PLATFORM): nm-graph and nm-embed are written for Linux and macOS, and nothing is indexed without them)
else ifneq ($(PLATFORM),$(HOST))
	$(if $(filter default,$(origin CC)),$(error nm-graph and nm-embed need a C compiler for $(PLATFORM); name one with CC=, or build on that system))
endif

# The manual and the completions are written by running the programs.
host-build:
ifneq ($(PLATFORM),$(HOST))
	$(MAKE) build $(ON_HOST)
endif

# make dist [GOOS=linux GOARCH=arm64 CC=aarch64-linux-gnu-gcc] [DISTDIR=folder]
dist: build host-build
	$(DELIVER) --pack "$(DISTDIR)" $(DISTFLAGS) $(PACKAGES)

install: build host-build
	$(DELIVER) --install "$(ROOT)" $(PACKAGES)

# Settings go first, so that no agent is left with a hook that cannot run.
uninstall:
	@if [ -z "$(DESTDIR)" ] && [ -f "$(LIBEXECDIR)/shared-files" ]; then "$(LIBEXECDIR)/neuralmind" uninstall --yes; fi
	@for tool in $(TOOLS); do \
		[ "$$(readlink "$(ROOT)/bin/$$tool")" != "../libexec/neuralmind/$$tool" ] || rm "$(ROOT)/bin/$$tool" || exit; \
	done
	@[ ! -f "$(LIBEXECDIR)/shared-files" ] || (cd "$(ROOT)" && xargs rm -f <libexec/neuralmind/shared-files)
	rm -rf "$(LIBEXECDIR)" "$(ROOT)/share/doc/neuralmind"

demo: build
	bin/neuralmind build . --vectors wait
	bin/neuralmind query . "how is a damaged model download noticed?"

# The model for tests and benchmarks lives in the checkout, whatever the user's settings say.
model: bin/nm-embed
	XDG_CACHE_HOME="$(CURDIR)/.cache" XDG_CONFIG_HOME="$(CURDIR)/.cache" \
		NEURALMIND_EMBED_URL= NEURALMIND_ONNX_MODEL_DIR= bin/nm-embed model >/dev/null
	ln -sfn neuralmind/models/all-MiniLM-L6-v2 .cache/model

# Go's test cache cannot see into the programs that tests start, hence -count=1.
test: build model
	go test -count=1 -timeout=30m work
ifeq ($(PLATFORM),linux/amd64)
	@if [ -n "$$CI" ] || command -v qemu-aarch64 >/dev/null; then \
		set -x; cd nm-index && GOARCH=arm64 go test -exec qemu-aarch64 ./internal/dot; \
	else echo "Skipped the NEON test: qemu-aarch64 is not installed."; fi
endif

# make soak [SEED=number] [STEPS=number]: agents, edits and kill -9, for longer than in "test". It needs Linux.
soak: build model
	go test -count=1 -timeout=0 -v -run '^TestSoak$$' ./neuralmind -soak.seed=$(or $(SEED),$$(date +%s)) -soak.steps=$(or $(STEPS),1000)

# make race [TESTS='./neuralmind -run TestSoak']: the tests, with the race detector in every program.
race: model
	CGO_ENABLED=1 go build -race -trimpath -buildvcs=false -o .cache/race/ $(PACKAGES)
	cp bin/$(LIBRARY) .cache/race/
	scripts/race.sh .cache/race $(or $(TESTS),work)

# Packs and installs a clone of the last commit, and uses both as a new user would.
test-install: build model
	go test -count=1 -timeout=30m -tags=install ./scripts/dist

# Needs Python, so it is apart from "test".
test-mcp: build
	[ -x .cache/mcp-client/bin/python ] || python3 -m venv .cache/mcp-client
	.cache/mcp-client/bin/pip install --quiet mcp==2.4.1
	.cache/mcp-client/bin/python scripts/mcpclient/check.py bin neuralmind/testdata/shop

# Starts a server of its own. NEURALMIND_TEST_POSTGRES may name the bin folder of a PostgreSQL with pgvector.
test-postgres: build model
	programs=$$(scripts/find-postgres.sh .cache/postgres) && \
		NEURALMIND_TEST_POSTGRES="$$programs" go test -count=1 -tags=postgres ./scripts/conformance

# Needs Chromium, on PATH or named by NEURALMIND_TEST_CHROMIUM.
test-ui: build
	go test -count=1 -tags=ui ./scripts/ui

# Runs the real agents, with no network. It needs Linux, npm and Python 3.11 or later.
test-agents: build .cache/agents/installed
	NEURALMIND_TEST_AGENTS="$(CURDIR)/.cache/agents" \
		go test -count=1 -parallel=1 -run '^TestAgents$$' -exec 'unshare --map-root-user --net' ./neuralmind

.cache/agents/installed: scripts/install-agents.sh
	scripts/install-agents.sh .cache/agents
	touch $@

docs: build
	go run ./scripts/manual --bin $(BIN) --markdown docs/commands.md

lint: .cache/tools/staticcheck
	scripts/lint.sh $(foreach tool,$(PURE_TOOLS),$(call package,$(tool)))

.cache/tools/staticcheck: scripts/tools/go.mod scripts/tools/go.sum
	cd scripts/tools && GOWORK=off go build -o ../../$@ honnef.co/go/tools/cmd/staticcheck

# make fuzz [FUZZTIME=10s] [ONLY=pattern]. The seeds alone run in "test".
fuzz: model
	scripts/fuzz.sh "$(or $(FUZZTIME),10s)" "$(ONLY)"

# Needs Go's vulnerability database, or a copy: VULNDB=file:///folder. govulncheck must start inside a module.
vuln: .cache/tools/govulncheck
	$< -C schema $(if $(VULNDB),-db "$(VULNDB)") work

.cache/tools/govulncheck: scripts/tools/go.mod scripts/tools/go.sum
	cd scripts/tools && GOWORK=off go build -o ../../$@ golang.org/x/vuln/cmd/govulncheck

# make bench QUESTIONS=folder [REPOS=folder] [ONLY=section,...] [BENCHFLAGS=...]
bench: build model
	go run ./scripts/bench --questions="$(QUESTIONS)" --repos="$(REPOS)" --only="$(ONLY)" $(BENCHFLAGS)

# Rewrites the ranking weights. Takes QUESTIONS and REPOS as bench does; FITFLAGS=--ablate tests each signal.
fit: build model
	XDG_CACHE_HOME="$(CURDIR)/.cache" go run ./scripts/fit --questions="$(QUESTIONS)" --repos="$(REPOS)" $(FITFLAGS)

clean:
	rm -rf bin .cache
