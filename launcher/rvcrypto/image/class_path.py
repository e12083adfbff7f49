# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The application's jars and folders, and what they say of themselves in their manifests and under META-INF/native-image."""

import os
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from rvcrypto.console import LaunchError, say

_METADATA = "META-INF/native-image/"
MANIFEST = "META-INF/MANIFEST.MF"


class Resource(NamedTuple):
    container: Path
    name: str

    @property
    def uri(self) -> str:
        return (self.container / self.name).as_uri() if self.container.is_dir() else f"jar:{self.container.as_uri()}!/{quote(self.name)}"

    def read(self) -> bytes:
        if self.container.is_dir():
            return (self.container / self.name).read_bytes()
        with _opened(self.container) as jar:
            return jar.read(self.name)

    def __str__(self) -> str:
        return f"{self.name} in {self.container}"


def resolve(entries: Iterable[str]) -> list[Path]:
    """As java does: DIR/* is the jars there, an empty entry is the current folder, and a manifest's Class-Path follows its jar."""
    found: dict[Path, None] = {}

    def add(path: Path) -> None:
        if path in found or not path.exists():
            return
        if os.pathsep in str(path):
            raise LaunchError(f"a class path cannot hold a path with '{os.pathsep}' in it: {path}")
        found[path] = None
        if not path.is_dir():
            for link in manifest(path).get("class-path", "").split():
                add(Path(unquote(urlsplit(urljoin(path.as_uri(), link)).path)))

    for entry in entries:
        path = Path(entry).resolve()
        matches = sorted(path.parent.glob("*.[jJ][aA][rR]")) if path.name == "*" else [path] if path.exists() else []
        if not matches:
            say(f"the class path names {entry}, and there is no such file or folder")
        for match in matches:
            add(match)
    return list(found)


def modules(entries: Iterable[str]) -> list[Path]:
    """As java does: an entry is a module, or a folder of them."""

    def is_module(path: Path) -> bool:
        return (path / "module-info.class").is_file() if path.is_dir() else path.suffix == ".jar"

    found = []
    for entry in entries:
        path = Path(entry).resolve()
        if not path.exists():
            say(f"the module path names {entry}, and there is no such file or folder")
        else:
            found += sorted(filter(is_module, path.iterdir())) if path.is_dir() and not is_module(path) else [path]
    return list(dict.fromkeys(found))


def manifest(jar: Path) -> dict[str, str]:
    """The main attributes, by their names in lower case."""
    with _opened(jar) as archive:
        content = archive.read(MANIFEST) if MANIFEST in archive.namelist() else b""
    main_section = re.sub(rb"\r\n?", b"\n", content).partition(b"\n\n")[0].replace(b"\n ", b"").decode(errors="replace")
    return {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in main_section.split("\n"))}


def metadata(container: Path) -> list[Resource]:
    if container.is_dir():
        names = [str(file.relative_to(container)) for file in (container / _METADATA).rglob("*")]
    else:
        with _opened(container) as jar:
            names = [name for name in jar.namelist() if name.startswith(_METADATA)]
    return [Resource(container, name) for name in sorted(names)]


def _opened(jar: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(jar)
    except zipfile.BadZipFile as error:
        raise LaunchError(f"{jar} is not a jar") from error
