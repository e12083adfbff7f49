# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The C sources of the JDK's libraries, from Debian's source package. No distribution has them as the static archives that an image needs."""

import shutil
import tempfile
from pathlib import Path

from rvcrypto import cache, debian, product, toolchain
from rvcrypto.console import run_quietly

# Where an archive has them.
SHIPPED = "third-party/openjdk"
# Each library that the builder may link, and its module.
LIBRARIES = {
    **dict.fromkeys(("java", "net", "nio", "zip"), "java.base"),
    "attach": "jdk.attach",
    "extnet": "jdk.net",
    "jaas": "jdk.security.auth",
    "management_agent": "jdk.management.agent",
    "management_ext": "jdk.management",
    "prefs": "java.prefs",
}
_HEADERS = ("src/hotspot/share/include", "src/hotspot/os/posix/include")
_NOTICES = ("LICENSE", "ADDITIONAL_LICENSE_INFO")


def folder() -> Path:
    """It has a folder for each library, and the headers of HotSpot and zlib in include/."""
    if product.is_archive():
        return product.HOME / SHIPPED
    # A later JDK may have new native methods, and so gets the sources of its day.
    return cache.entry(f"jdk-sources-{toolchain.jdk_version(toolchain.build_jdk())}", "the JDK's C sources", _fetch)


def _fetch(sources: Path) -> None:
    with tempfile.TemporaryDirectory(dir=sources) as scratch:
        tree = Path(scratch, "tree")
        downloads = debian.unpack_and_download(tree, "zlib1g-dev", "riscv64", f"apt-get source --download-only openjdk-{toolchain.JDK_VERSION}")
        (tarball,) = downloads.glob("*.orig.tar.*")
        wanted = [*_NOTICES, *_HEADERS, *(f"src/{module}/*/native/lib{name}" for name, module in LIBRARIES.items())]
        unpacking: list[str | Path] = ["tar", "-xf", tarball, "-C", downloads, "--no-same-owner", "--strip-components=1", "--wildcards"]
        run_quietly("unpacking the JDK's sources", [*unpacking, *(f"*/{pattern}" for pattern in wanted)])
        for name, module in LIBRARIES.items():
            # Of two files with one name, the more particular comes later, and wins.
            platforms = [downloads / f"src/{module}/{platform}/native/lib{name}" for platform in ("share", "unix", "linux")]
            _gather(sources / name, [file for platform in platforms for file in platform.rglob("*.[ch]") if "zlib" not in file.parent.name])
        _gather(sources / "include", [*tree.glob("usr/include/z*.h"), *(file for each in _HEADERS for file in (downloads / each).iterdir())])
        _gather(sources, [downloads / name for name in _NOTICES])
        (sources / "README.txt").write_text(f"Files of Debian's {tarball.name} and of zlib, unchanged. Native images are linked with them.\n")


def _gather(place: Path, files: list[Path]) -> None:
    place.mkdir(exist_ok=True)
    for file in files:
        shutil.copyfile(file, place / file.name)
