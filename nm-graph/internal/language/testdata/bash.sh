#!/bin/bash
source ./lib.sh
. "other.sh"
readonly LIMIT=3
export PATH="/bin"
count=0
count=1

# Builds it.
build() {
  local dir=out
  inner=1
}
function clean { :; }
LANG=C sort
