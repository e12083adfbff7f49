# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The words of one command line or properties file, sorted by kind."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rvcrypto.console import UsageError
from rvcrypto.image import class_path, isa, options

MARCH = "-Drvcrypto.march="

_CLASS_PATH = ("-cp", "-classpath", "--class-path")
_MODULE_PATH = ("-p", "--module-path")
_MODULE = ("-m", "--module")
_MODULE_ACCESS = ("--add-exports", "--add-opens", "--add-reads", "--enable-native-access")
# The value of each is the next word. That of a long one may follow an = instead.
_TWO_WORDS = (*_CLASS_PATH, *_MODULE_PATH, *_MODULE, *_MODULE_ACCESS, "-jar", "-o", "--add-modules", "--exclude-config")
_NAMES = ("-H:Class", "-H:Module", "-H:Name", "-H:Path")


@dataclass
class Arguments:
    origin: str
    entries: list[str] = field(default_factory=list)
    module_entries: list[str] = field(default_factory=list)
    added_modules: list[str] = field(default_factory=list)
    jar: Path | None = None
    plain_words: list[str] = field(default_factory=list)
    # The builder's options that the driver must know of, without their -H:.
    names: dict[str, str] = field(default_factory=dict)
    exclusions: list[tuple[re.Pattern[str], re.Pattern[str]]] = field(default_factory=list)
    builder_options: list[str] = field(default_factory=list)
    jvm_options: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    switches: set[str] = field(default_factory=set)

    def read(self, arguments: list[str]) -> "Arguments":
        words = iter(arguments)
        for word in words:
            name, equals, value = word.partition("=")
            if word in _TWO_WORDS:
                self._with_value(word, _next_value(word, words), words)
            elif equals and name in _TWO_WORDS and name.startswith("--"):
                self._with_value(name, value, words)
            elif equals and name in _NAMES:
                self.names[name.removeprefix("-H:")] = value
            elif word.startswith("-"):
                self._option(word)
            elif word:
                self.plain_words.append(word)
        return self

    def excludes(self, resource: class_path.Resource) -> bool:
        return any(jar.search(str(resource.container)) and name.search(f"/{resource.name}") for jar, name in self.exclusions)

    def _option(self, word: str) -> None:
        name, equals, value = word.partition("=")
        if equals and name == "-march":
            # The back end reads it, and refuses a wrong one as the builder starts.
            self.jvm_options += [MARCH + value, f"-Drvcrypto.march.implied={','.join(isa.of_base(value))}"]
        elif word in ("--verbose", "--dry-run"):
            self.switches.add(word)
        elif word.startswith(("-D", "-J-")) or word == "--enable-preview":
            self.jvm_options.append(word.removeprefix("-J"))
        elif name.startswith("-E") and (variable := name.removeprefix("-E")):
            if not equals and variable not in os.environ:
                raise UsageError(f"{word} names a variable that is not set")
            self.environment[variable] = value if equals else os.environ[variable]
        else:
            self.builder_options += options.for_the_builder(word, self.origin)

    def _with_value(self, name: str, value: str, words: Iterator[str]) -> None:
        if name in _CLASS_PATH:
            self.entries += value.split(os.pathsep)
        elif name in _MODULE_PATH:
            self.module_entries += value.split(os.pathsep)
        elif name in _MODULE:
            self.names["Module"], _, self.names["Class"] = value.partition("/")
        elif name in _MODULE_ACCESS:
            self.builder_options += options.for_the_builder(f"{name}={value}", self.origin)
        elif name == "-jar":
            self.jar = Path(value)
        elif name == "-o":
            self.names["Name"] = value
        elif name == "--add-modules":
            self.added_modules += value.split(",")
        else:
            try:
                self.exclusions.append((re.compile(_from_java(value)), re.compile(_from_java(_next_value(name, words)))))
            except re.error as error:
                raise UsageError(f"{name} takes two regular expressions: {error}") from error


def _next_value(option: str, words: Iterator[str]) -> str:
    value = next(words, None)
    if value is None or value.startswith("-"):
        raise UsageError(f"{option} needs a value")
    return value


def _from_java(pattern: str) -> str:
    r"""Build tools quote a jar's path with \Q and \E, which Python lacks."""
    return re.sub(r"\\Q(.*?)(?:\\E|$)", lambda quoted: re.escape(quoted[1]), pattern)
