TOOLS := neuralmind neuralmind-mcp neuralmind-serve nm-graph nm-embed nm-index nm-index-pg nm-learn nm-select nm-hook nm-pdf nm-report nm-table
CGO_TOOLS := nm-graph nm-embed
PREFIX ?= $(HOME)/.local

PURE_TOOLS := $(filter-out $(CGO_TOOLS),$(TOOLS))
package = $(if $(wildcard $1/go.mod),./$1,$(wildcard ./*/cmd/$1))
PLATFORM := $(shell go env GOOS)/$(shell go env GOARCH)
LIBRARY := libonnxruntime.$(if $(filter darwin/%,$(PLATFORM)),dylib,so)
BINDIR = $(DESTDIR)$(PREFIX)/bin
LIBEXECDIR = $(DESTDIR)$(PREFIX)/libexec/neuralmind

# Tests in every module find the real programs and the real model here.
export NEURALMIND_TEST_BIN := $(CURDIR)/bin
export NEURALMIND_TEST_MODEL := $(CURDIR)/.cache/model

.PHONY: build install uninstall demo model test test-agents test-mcp test-postgres test-ui lint bench fit clean FORCE
.DELETE_ON_ERROR:

build: $(TOOLS:%=bin/%)

# Go knows best what is out of date, so it is always asked.
$(TOOLS:%=bin/%): bin/%: FORCE
	CGO_ENABLED=$(if $(filter $*,$(CGO_TOOLS)),1,0) go build -trimpath -buildvcs=false -o $@ $(call package,$*)

bin/nm-embed: bin/$(LIBRARY)

bin/$(LIBRARY): scripts/onnxruntime/sources.go
	@mkdir -p bin
	@echo "Fetching ONNX Runtime"
	@go run ./scripts/onnxruntime $@ || \
		echo "Without ONNX Runtime, search uses words alone. docs/embedding.md says how to add it."

# The programs find each other and the library beside their real paths.
install: build
	mkdir -p "$(BINDIR)" "$(LIBEXECDIR)"
	install -m 755 $(TOOLS:%=bin/%) "$(LIBEXECDIR)"
	[ ! -f bin/$(LIBRARY) ] || install -m 755 bin/$(LIBRARY) "$(LIBEXECDIR)"
	for tool in $(TOOLS); do ln -sf "../libexec/neuralmind/$$tool" "$(BINDIR)/$$tool" || exit; done

uninstall:
	for tool in $(TOOLS); do \
		[ "$$(readlink "$(BINDIR)/$$tool")" != "../libexec/neuralmind/$$tool" ] || rm "$(BINDIR)/$$tool" || exit; \
	done
	rm -rf "$(LIBEXECDIR)"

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
	go test -count=1 work
ifeq ($(PLATFORM),linux/amd64)
	@if [ -n "$$CI" ] || command -v qemu-aarch64 >/dev/null; then \
		set -x; cd nm-index && GOARCH=arm64 go test -exec qemu-aarch64 ./internal/dot; \
	else echo "Skipped the NEON test: qemu-aarch64 is not installed."; fi
endif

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

lint: .cache/tools/staticcheck
	scripts/lint.sh $(foreach tool,$(PURE_TOOLS),$(call package,$(tool)))

.cache/tools/staticcheck: scripts/tools/go.mod scripts/tools/go.sum
	cd scripts/tools && GOWORK=off go build -o ../../$@ honnef.co/go/tools/cmd/staticcheck

# make bench QUESTIONS=folder [REPOS=folder] [ONLY=section,...] [BENCHFLAGS=...]
bench: build model
	go run ./scripts/bench --questions="$(QUESTIONS)" --repos="$(REPOS)" --only="$(ONLY)" $(BENCHFLAGS)

# Rewrites the ranking weights. Takes QUESTIONS and REPOS as bench does; FITFLAGS=--ablate tests each signal.
fit: build model
	XDG_CACHE_HOME="$(CURDIR)/.cache" go run ./scripts/fit --questions="$(QUESTIONS)" --repos="$(REPOS)" $(FITFLAGS)

clean:
	rm -rf bin .cache
