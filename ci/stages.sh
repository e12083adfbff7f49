# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
# What ci/gate and ci/matrix share: stages that all run whatever fails, and a last line that adds them up.

passed=0
failed=0
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# Runs a command that ends with its own totals. If it stops without them, or fails though they show no failure, that counts as one.
stage() {
    echo "== $*"
    "$@" | tee "$log"
    local status=${PIPESTATUS[0]} failures=1
    if [[ $(tail -n 1 "$log") =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
        passed=$((passed + BASH_REMATCH[1]))
        failures=$((BASH_REMATCH[2] > 0 ? BASH_REMATCH[2] : status != 0))
    fi
    failed=$((failed + failures))
}

# Runs a command that counts as one test, by its status.
step() {
    echo "== $*"
    if "$@"; then passed=$((passed + 1)); else failed=$((failed + 1)); fi
}

totals() {
    echo "== in all, after $SECONDS s"
    echo "$passed passed, $failed failed"
    [ "$failed" -eq 0 ]
}
