# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Moves a finished image to where the user wants it, with the libraries that it needs. No file there is ever half written."""

import os
import re
import shutil
from pathlib import Path

from rvcrypto.console import LaunchError
from rvcrypto.image import isa, runtime


def check_writable(executable: Path) -> None:
    nearest = next(folder for folder in executable.parents if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise LaunchError(f"cannot write {executable}: {nearest} is not a folder that can be written")


def publish(built: Path, libraries: Path, executable: Path, march: str) -> list[str]:
    """Returns the names of the libraries. The executable comes last, so that it is never there without them."""
    image = built / executable.name
    others = {file.relative_to(built): file for file in built.rglob("*") if file.is_file() and file != image}
    # For a library that is loaded by name, such as AWT's, the builder has copied the host's.
    loaded = [libraries / name for name in others if name.suffix == ".so" and (libraries / name).is_file()]
    needed = _with_dependencies([image, *loaded], libraries) - {image}
    isa.check([image, *needed], march)
    files = others | {Path(library.name): library for library in needed} | {Path(image.name): image}
    _copy({executable.parent / name: source for name, source in files.items()})
    return sorted(library.name for library in needed)


def publish_error_reports(built: Path, executable: Path) -> None:
    _copy({executable.parent / report.name: report for report in built.glob("svm_err_*")})


def _with_dependencies(files: list[Path], libraries: Path) -> set[Path]:
    found: set[Path] = set()
    while files:
        found.update(files)
        names = re.findall(r"\(NEEDED\).*\[(.*)\]", runtime.readelf("--dynamic", *files))
        files = [libraries / name for name in names if (libraries / name).is_file() and libraries / name not in found]
    return found


def _copy(sources: dict[Path, Path]) -> None:
    """All are copied before any is renamed, so a full disk changes nothing. A running image keeps its old files."""
    partials = {target: target.with_name(f".{target.name}.partial-{os.getpid()}") for target in sources}
    try:
        for target, partial in partials.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(sources[target], partial)
        for target, partial in partials.items():
            partial.replace(target)
    finally:
        for partial in partials.values():
            partial.unlink(missing_ok=True)
