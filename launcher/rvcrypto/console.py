# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The launcher's own words, and the helper programs that it runs. Neither touches the application's streams."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]

_LINES_OF_A_FAILURE = 40


class LaunchError(Exception):
    """Something that the user can put right, in one line."""

    status = 1


class UsageError(LaunchError):
    """A command line that makes no sense."""

    status = 2


def say(message: str) -> None:
    print(f"rvcrypto: {message}", file=sys.stderr, flush=True)


def run_quietly(purpose: str, command: Command, env: Mapping[str, str] | None = None) -> str:
    """Returns what the program printed on standard output. Its messages are shown only if it fails."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", env=env, check=False)
    except OSError as error:
        raise LaunchError(f"{purpose} failed: cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        print(*(done.stdout + done.stderr).splitlines()[-_LINES_OF_A_FAILURE:], sep="\n", file=sys.stderr)
        raise LaunchError(f"{purpose} failed: {Path(command[0]).name} ended with status {done.returncode}")
    return done.stdout
