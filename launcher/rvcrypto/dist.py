# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto dist`: one archive that runs wherever it is unpacked. It has the checkout's layout, with all that is built in product/."""

import gzip
import os
import tarfile
import tempfile
from pathlib import Path

from rvcrypto import cache, demo, licences, product
from rvcrypto.bench import programs
from rvcrypto.console import say

# What runs, the manual, and the source of every class that was built here.
_FROM_THE_CHECKOUT = (
    "bin",
    "launcher/rvcrypto",
    "README.md",
    "CHANGELOG.md",
    "LICENSE",
    "docs",
    "examples",
    "pom.xml",
    "src/org.rvcrypto.graal",
    "src/org.rvcrypto.svm",
    "bench/src",
)


def make() -> Path:
    built = product.with_image_builder()
    name = f"rvcrypto-{product.version()}"
    archive = product.TARGET / f"dist/{name}.tar.gz"
    libraries = sorted({*built.folder.glob("lib/*.jar"), *built.folder.glob("svm/*.jar")} - {built.svm_jar})
    contents = {each: product.HOME / each for each in _FROM_THE_CHECKOUT}
    for file in [built.jar, built.runtime_jar, built.agent_jar, built.svm_jar, built.folder / "roots.txt", built.prepared, *libraries]:
        contents[f"{product.SHIPPED.name}/{file.relative_to(built.folder)}"] = file
    contents |= {f"{product.SHIPPED.name}/demo": demo.classes(), f"{product.SHIPPED.name}/bench": programs.classes()}
    with tempfile.TemporaryDirectory(prefix="rvcrypto-dist-") as folder:
        licences.write(Path(folder), [library.relative_to(built.folder) for library in libraries])
        with cache.locked(product.TARGET / "dist.lock"):
            say(f"packing {archive.name}")
            _pack(archive, {f"{name}/{place}": source for place, source in {**contents, "third-party": Path(folder)}.items()})
    return archive


def _pack(archive: Path, contents: dict[str, Path]) -> None:
    archive.parent.mkdir(parents=True, exist_ok=True)
    partial = archive.with_suffix(".partial")
    try:
        with (
            partial.open("wb") as file,
            gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped,
            tarfile.open(fileobj=zipped, mode="w", dereference=True) as tar,
        ):
            for place, source in contents.items():
                tar.add(source, place, filter=_for_any_user)
        partial.replace(archive)
    finally:
        partial.unlink(missing_ok=True)


def _for_any_user(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """Neither the packer's name nor their umask goes along."""
    if os.path.basename(entry.name) == "__pycache__":
        return None
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    entry.mode = 0o755 if entry.isdir() or entry.mode & 0o100 else 0o644
    entry.mtime = int(entry.mtime)
    return entry
