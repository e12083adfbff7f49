# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""What the options of bench and speed have in common."""

import argparse
from collections.abc import Callable, Iterable
from typing import NoReturn

from rvcrypto.console import UsageError


class Parser(argparse.ArgumentParser):
    """Its errors are one line, as the launcher's others are."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; try {self.prog} --help")


def some_of(choices: Iterable[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        if unknown := [word for word in text.split(",") if word not in choices]:
            raise argparse.ArgumentTypeError(f"'{unknown[0]}' is none of {', '.join(choices)}")
        return list(dict.fromkeys(text.split(",")))

    return parse


def positive(text: str) -> float:
    number = float(text)
    if not 0 < number < 1e6:
        raise ValueError(text)
    return number
