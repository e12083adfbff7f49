# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""What the application's own JVM options mean for those that the launcher adds."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rvcrypto import argfile
from rvcrypto.console import UsageError

_WITH_A_VALUE = frozenset(
    (
        *("-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path", "--patch-module", "--source"),
        *("--add-modules", "--limit-modules", "--add-exports", "--add-opens", "--add-reads", "--enable-native-access"),
        *("-d", "--describe-module"),
    )
)
_OPTIONS_FILE = "-XX:VMOptionsFile="
_AOT_CACHE = ("AOTCache", "AOTCacheOutput", "AOTConfiguration", "AOTMode")
_CLASS_ARCHIVE = ("SharedArchiveFile", "ArchiveClassesAtExit", "AutoCreateSharedArchive", "RecordDynamicDumpInfo")
# A class-data archive serves only JVMs that agree with it on these.
_LAYOUT = ("UseCompactObjectHeaders", "UseCompressedOops", "ObjectAlignmentInBytes", "CompactStrings")
_LARGEST_COMPRESSED_HEAP = 32 << 30


class Options(NamedTuple):
    """The last value of each -XX flag, with + or - for a switch, and of -Xshare, -Xmx and the mode of execution."""

    values: dict[str, str]

    @property
    def aot_cache(self) -> bool:
        return self._any(*_AOT_CACHE)

    @property
    def class_archive(self) -> bool:
        """Whether it has one of its own, or makes one."""
        return self._any(*_CLASS_ARCHIVE) or self.values.get("share") == "dump"

    @property
    def only_dumps(self) -> bool:
        return self.values.get("share") == "dump" or self.values.get("AOTMode") == "create"

    @property
    def leaves_sharing_open(self) -> bool:
        """With -Xshare:on, an archive that has left the cache would stop the application."""
        return not self.aot_cache and not self.class_archive and self.values.get("share", "auto") == "auto"

    @property
    def needs_sharing(self) -> bool:
        dumps = self._any("ArchiveClassesAtExit", "AutoCreateSharedArchive", "RecordDynamicDumpInfo")
        return dumps or (self.aot_cache and self.values.get("AOTMode") != "off") or self.values.get("share") in ("on", "dump")

    @property
    def rules_out_jvmci(self) -> bool:
        """HotSpot would turn it off, with a warning of its own."""
        return self._any("UseShenandoahGC") or self.values.get("mode") == "int"

    @property
    def rules_out_graal(self) -> bool:
        return self.rules_out_jvmci or self._any("UseZGC", "UseEpsilonGC")

    @property
    def layout(self) -> list[str]:
        values = dict(self.values)
        size = re.fullmatch(r"(\d+)([kmgt]?)", values.get("MaxHeapSize", "").lower())
        if size and int(size[1]) << 10 * "_kmgt".index(size[2] or "_") >= _LARGEST_COMPRESSED_HEAP and "ObjectAlignmentInBytes" not in values:
            values["UseCompressedOops"] = "-"
        if self._any("UseZGC"):
            values["UseCompressedOops"] = "-"
        return [f"-XX:{value}{name}" if value in ("+", "-") else f"-XX:{name}={value}" for name in _LAYOUT if (value := values.get(name))]

    def _any(self, *names: str) -> bool:
        return any(self.values.get(name, "-") != "-" for name in names)


def read(arguments: list[str]) -> Options:
    """From a java command's arguments and from the environment, in the JVM's order. What is wrong in them is the JVM's to say."""
    words = [*_variable("JAVA_TOOL_OPTIONS"), *_before_the_program([*_variable("JDK_JAVA_OPTIONS"), *arguments]), *_variable("_JAVA_OPTIONS")]
    values = {}
    for word in words:
        for option in _words_of(word.removeprefix(_OPTIONS_FILE)) if word.startswith(_OPTIONS_FILE) else [word]:
            if flag := re.fullmatch(r"-XX:([+-])(\w+)", option):
                values[flag[2]] = flag[1]
            elif flag := re.fullmatch(r"(?s)-XX:(\w+)=(.*)", option) or re.fullmatch(r"-X(share):(\w+)", option):
                values[flag[1]] = flag[2]
            elif option.startswith("-Xmx"):
                values["MaxHeapSize"] = option.removeprefix("-Xmx")
            elif option in ("-Xint", "-Xmixed", "-Xcomp"):
                values["mode"] = option.removeprefix("-X")
    return Options(values)


def _before_the_program(arguments: list[str]) -> Iterator[str]:
    """Behind the main class, the jar or the module, all belongs to the application, even an @file."""
    is_value = False
    for argument in arguments:
        for word in _words_of(argument[1:]) if argument.startswith("@") else [argument]:
            if not is_value and (not word.startswith("-") or word.startswith("--module=")):
                return
            if not is_value:
                yield word
            is_value = not is_value and word in _WITH_A_VALUE


def _variable(name: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(name, ""))
    except ValueError:
        return []


def _words_of(file: str) -> list[str]:
    """Reading a pipe would leave nothing for the JVM."""
    try:
        return argfile.read(Path(file)) if os.path.isfile(file) else []
    except (OSError, UsageError, UnicodeError):
        return []
