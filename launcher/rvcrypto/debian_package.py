# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The Debian package: the archive's tree under /usr/lib, with the scripts of packaging/debian."""

import shutil
from pathlib import Path

from rvcrypto import debian, product
from rvcrypto.console import run_quietly

_CONTROL_FILES = product.HOME / "packaging/debian"
_LINKS = {
    "usr/bin/rvcrypto": "../lib/rvcrypto/bin/rvcrypto",
    "usr/share/doc/rvcrypto/copyright": "../../../lib/rvcrypto/LICENSE",
    "usr/share/doc/rvcrypto/manual": "../../../lib/rvcrypto/docs",
}


def build(tree: Path, scratch: Path) -> Path:
    root = scratch / "package"
    shutil.copytree(tree, root / "usr/lib/rvcrypto")
    for link, target in _LINKS.items():
        (root / link).parent.mkdir(parents=True, exist_ok=True)
        (root / link).symlink_to(target)
    kibibytes = sum(file.stat().st_size for file in tree.rglob("*")) // 1024
    (root / "DEBIAN").mkdir()
    for file in _CONTROL_FILES.iterdir():
        text = file.read_text().replace("@VERSION@", product.version()).replace("@SIZE@", str(kibibytes))
        (root / "DEBIAN" / file.name).write_text(text)
        (root / "DEBIAN" / file.name).chmod(0o755 if text.startswith("#!") else 0o644)
    for folder in (root, *(each for each in root.rglob("*") if each.is_dir() and not each.is_symlink())):
        folder.chmod(0o755)
    package = scratch / f"rvcrypto_{product.version()}_all.deb"
    # Most of it is jars, which xz would not make smaller.
    run_quietly("packing the package", [debian.program("dpkg-deb", "dpkg"), "--root-owner-group", "-Zgzip", "-z6", "--build", root, package])
    return package
