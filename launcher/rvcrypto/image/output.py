# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Moves a finished image to where the user wants it, with all else that the build has made. No file there is ever half written."""

import json
import os
import re
import shutil
from pathlib import Path

from rvcrypto import toolchain
from rvcrypto.console import LaunchError
from rvcrypto.image import c_tools, isa

_ARTIFACTS = "build-artifacts.json"
# The builder makes these for a library that is loaded by name. They are empty, since the image has their functions.
_SHIMS = ("libjava.so", "libjvm.so")


def check_writable(image: Path) -> None:
    nearest = next(folder for folder in image.parents if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise LaunchError(f"cannot write {image}: {nearest} is not a folder that can be written")


def publish(built: Path, image: Path, march: str) -> list[str]:
    """Returns the names of any libraries that must stay beside the image. It comes last, so that it is never there without them."""
    own = built / image.name
    _take_the_targets_libraries(built, own)
    libraries = sorted(set(built.glob("*.so")) - {own})
    isa.check([own, *libraries], march)
    _correct_artifacts(built, image.parent, libraries)
    files = [*(file for file in built.rglob("*") if file.is_file() and file != own), own]
    _copy({image.parent / file.relative_to(built): file for file in files})
    return [library.name for library in libraries]


def publish_error_reports(built: Path, image: Path) -> None:
    _copy({image.parent / report.name: report for report in built.glob("svm_err_*")})


def _take_the_targets_libraries(built: Path, image: Path) -> None:
    """For one that is loaded by name, such as AWT's, the builder has copied the host's."""
    wanted = {file.name for file in built.glob("*.so") if file != image}
    taken = set(_SHIMS)
    while names := wanted - taken:
        taken |= names
        for library in filter(Path.is_file, (toolchain.target_jdk() / "lib" / name for name in names)):
            shutil.copyfile(library, built / library.name)
            wanted.update(re.findall(r"\(NEEDED\).*\[(.*)\]", c_tools.readelf("--dynamic", library)))


def _correct_artifacts(built: Path, folder: Path, libraries: list[Path]) -> None:
    """The builder has written each path relative to its own folder."""
    listing = built / _ARTIFACTS
    if not listing.is_file():
        return

    def published(name: str) -> str:
        return os.path.relpath(os.path.normpath(built / name), folder) if name.startswith("../") else name

    artifacts = {kind: [published(name) for name in names] for kind, names in json.loads(listing.read_text()).items()}
    if libraries:
        artifacts["jdk_libraries"] = [library.name for library in libraries]
    listing.write_text(json.dumps(artifacts))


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
