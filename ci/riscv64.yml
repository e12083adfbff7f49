# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
# NOT YET RUN: the project has had no riscv64 machine.
#
# A GitHub Actions workflow for a board with Debian 13 or later and 8 GB of memory; copy it into .github/workflows/. The runner's user must
# be root, or have the packages that the launcher names. Any other CI system needs only the command of the last step.
name: riscv64

# Never on pull requests, which would run a stranger's code on the board.
on:
  workflow_dispatch:
  schedule:
    - cron: "0 2 * * 0"

permissions:
  contents: read

jobs:
  board:
    runs-on: [self-hosted, linux, riscv64]
    timeout-minutes: 480
    steps:
      - uses: actions/checkout@v4
      - run: ci/matrix board
