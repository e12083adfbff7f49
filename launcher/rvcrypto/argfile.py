# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The two kinds of text file that hold options: a java @argfile, and native-image.properties."""

import json
import re
from pathlib import Path

from rvcrypto.console import UsageError

# A backslash that ends a line is no part of java's syntax outside quotes, but it comes with every command pasted from a script.
_PIECE = re.compile(
    r"""(?P<gap>\s+|\#.*|(?<!\S)\\[ \t]*$|\\\n)
      | (?P<quote>["'])(?P<quoted>(?:\\\n|\\.|(?!(?P=quote))[^\\\n])*)(?P=quote)
      | (?P<plain>[^\s"'])""",
    re.VERBOSE | re.MULTILINE,
)
# A comment, which gives no text, or else an entry. Only a backslash that no other escapes continues a line.
_LOGICAL_LINE = re.compile(r"[ \t]*[#!].*|((?:\\[ \t]*\n|\\.|.)+)")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}


def expand(arguments: list[str]) -> list[str]:
    """Replaces each @FILE by its words. As for java, @@ stands for a plain @, and one file cannot name another."""
    words = []
    for argument in arguments:
        if argument.startswith("@@"):
            words.append(argument[1:])
        elif argument.startswith("@") and argument != "@":
            words += read(Path(argument[1:]))
        else:
            words.append(argument)
    return words


def read(file: Path) -> list[str]:
    return split(_decoded(file.read_bytes()), str(file))


def properties(content: bytes) -> dict[str, str]:
    entries = {}
    for line in _LOGICAL_LINE.findall(_decoded(content)):
        joined = re.sub(r"(\\\\)|\\[ \t]*(?:\n[ \t]*|\Z)", r"\1", line)
        if entry := re.fullmatch(r"\s*([^\s=:]+)\s*[=:]?\s*(.*)", joined):
            entries[entry[1]] = _unescaped(re.sub(r"(\\\\)|\\u([0-9a-fA-F]{4})", lambda code: code[1] or chr(int(code[2], 16)), entry[2]))
    return entries


def _decoded(content: bytes) -> str:
    return re.sub(r"\r\n?", "\n", content.decode(json.detect_encoding(content), "surrogateescape"))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(?:\n[ \t]*|(.))", lambda escape: _ESCAPES.get(escape[1], escape[1] or ""), text)


def split(text: str, file: str) -> list[str]:
    words: list[str] = []
    in_word = False
    position = 0
    while position < len(text):
        piece = _PIECE.match(text, position)
        if not piece:
            line = text.count("\n", 0, position) + 1
            raise UsageError(f"{file}, line {line}: the quote {text[position]} is not closed")
        if not piece["gap"]:
            words.append((words.pop() if in_word else "") + (piece["plain"] or _unescaped(piece["quoted"])))
        in_word = not piece["gap"]
        position = piece.end()
    return words
