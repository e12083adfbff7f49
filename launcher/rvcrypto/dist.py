# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto dist`: one tree that runs wherever it is, as an archive and as a Debian package.

It has the checkout's layout, with all that is built in product/, and what build tools look for in a GRAALVM_HOME.
"""

import gzip
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

from rvcrypto import cache, debian_package, demo, licences, product
from rvcrypto.bench import programs
from rvcrypto.console import run_quietly, say
from rvcrypto.image import jdk_sources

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
_JDK_TOOLS = ("java", "javac")
_SCHEMA = "lib/svm/schemas/reachability-metadata-schema.json"
_METADATA_VERSION = "1.1.18"


def make() -> list[Path]:
    """Returns the package and the archive."""
    name = f"rvcrypto-{product.version()}"
    with tempfile.TemporaryDirectory(prefix="rvcrypto-dist-") as scratch:
        tree = Path(scratch, name)
        _lay_out(tree)
        with cache.locked(product.TARGET / "dist.lock"):
            say(f"packing {name}")
            archive = _pack(tree, Path(scratch, f"{name}.tar.gz"))
            return [_publish(file) for file in (debian_package.build(tree, Path(scratch)), archive)]


def _lay_out(tree: Path) -> None:
    built = product.with_image_builder()
    libraries = sorted({*built.folder.glob("lib/*.jar"), *built.folder.glob("svm/*.jar")} - {built.svm_jar})
    (tree / "third-party").mkdir(parents=True)
    licences.write(tree / "third-party", [library.relative_to(built.folder) for library in libraries])
    contents = {each: product.HOME / each for each in _FROM_THE_CHECKOUT}
    for file in [built.jar, built.runtime_jar, built.agent_jar, built.svm_jar, built.folder / "roots.txt", built.prepared, *libraries]:
        contents[f"{product.SHIPPED.name}/{file.relative_to(built.folder)}"] = file
    contents |= {f"{product.SHIPPED.name}/demo": demo.classes(), f"{product.SHIPPED.name}/bench": programs.classes()}
    contents |= {f"bin/{tool}": product.HOME / "packaging/jdk-tool" for tool in _JDK_TOOLS}
    contents |= {jdk_sources.SHIPPED: jdk_sources.folder(), _SCHEMA: _metadata_schema()}
    for place, source in contents.items():
        (tree / place).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, tree / place, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy2(source, tree / place)
    # The packer's umask does not go along.
    for each in (tree, *tree.rglob("*")):
        each.chmod(0o755 if each.is_dir() or each.stat().st_mode & 0o100 else 0o644)


def _metadata_schema() -> Path:
    """The build tools use their repository of metadata only with a GraalVM that has a schema as new as the repository's."""

    def fetch(folder: Path) -> None:
        artifact = f"org.graalvm.buildtools:graalvm-reachability-metadata:{_METADATA_VERSION}:zip:repository"
        run_quietly(
            "fetching the metadata's schema", *product.maven("-q", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={folder}")
        )
        (repository,) = folder.glob("*.zip")
        with zipfile.ZipFile(repository) as files:
            (schema,) = (name for name in files.namelist() if name.startswith("schemas/reachability-metadata-schema"))
            (folder / "schema.json").write_bytes(files.read(schema))
        repository.unlink()

    return cache.entry(f"metadata-schema-{_METADATA_VERSION}", "the schema of reachability metadata", fetch) / "schema.json"


def _pack(tree: Path, archive: Path) -> Path:
    with (
        archive.open("wb") as file,
        gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as tar,
    ):
        tar.add(tree, tree.name, filter=_without_owner)
    return archive


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    entry.mtime = int(entry.mtime)
    return entry


def _publish(file: Path) -> Path:
    final = product.TARGET / "dist" / file.name
    final.parent.mkdir(parents=True, exist_ok=True)
    partial = final.with_suffix(".partial")
    try:
        shutil.copyfile(file, partial)
        return partial.replace(final)
    finally:
        partial.unlink(missing_ok=True)
