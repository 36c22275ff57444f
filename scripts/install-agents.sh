#!/bin/sh
# Installs, in the folder named, the agents that "make test-agents" runs.
# docs/agents.md lists these versions.
set -eu

mkdir -p "$1"
npm install --prefix "$1" --no-audit --no-fund --save-exact \
	@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0
python3 -m venv "$1/hermes"
"$1/hermes/bin/pip" install --quiet hermes-agent==0.19.0
