# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Programs from Debian's packages: installed on this system, or unpacked into a folder."""

import os
import shutil
from pathlib import Path

from rvcrypto.console import LaunchError, run_quietly, say

RELEASE = "trixie"


def install(what: str, *packages: str) -> None:
    """Installs packages as root, and otherwise names the command that would."""
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        raise LaunchError(f"{what} is missing; install it with: sudo apt-get install {' '.join(packages)}")
    say(f"installing {' '.join(packages)}")
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # One unreachable third-party source fails the whole update, though Debian's lists have arrived.
    run_quietly("updating the package lists", ["sh", "-c", "apt-get update || true"], env)
    run_quietly(f"installing {what}", ["apt-get", "-o", "DPkg::Lock::Timeout=600", "install", "-y", "--no-install-recommends", *packages], env)


def program(name: str, *packages: str) -> Path:
    if not shutil.which(name):
        install(name, *packages)
    found = shutil.which(name)
    if not found:
        raise LaunchError(f"{name} is not on the PATH, though {packages[0]} is installed")
    return Path(found)


def unpack(tree: Path, package: str, architecture: str | None = None) -> None:
    """Unpacks a package with all that it depends on, and runs none of their scripts. The default architecture is the host's."""
    _extract(tree, package, architecture)
    _keep_links_inside(tree)


def unpack_and_download(tree: Path, package: str, architecture: str, apt_command: str) -> Path:
    """Unpacks a package, and runs a shell command of apt's that knows source packages too. Returns the folder of what that fetched."""
    with_sources = r'''sed -i 's/^deb \(.*\)/&\ndeb-src \1/' "$1/etc/apt/sources.list"'''
    download = f'mkdir "$1/downloads" && cd "$1/downloads" && export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" && {apt_command}'
    _extract(tree, package, architecture, f"--setup-hook={with_sources}", f"--extract-hook={download}")
    return tree / "downloads"


def _extract(tree: Path, package: str, architecture: str | None, *hooks: str) -> None:
    mmdebstrap = program("mmdebstrap", "mmdebstrap", "debian-archive-keyring")
    mode = "--mode=root" if os.geteuid() == 0 else "--mode=chrootless"
    options = [mode, "--variant=extract", f"--include={package}", *([f"--arch={architecture}"] if architecture else []), *hooks]
    run_quietly(f"fetching {package}", [mmdebstrap, *options, RELEASE, tree])


def _keep_links_inside(tree: Path) -> None:
    """A link to what only a package's script would make, such as the trust store, stays absolute and so finds the host's."""
    for folder, folders, files in os.walk(tree):
        for link in (Path(folder, name) for name in folders + files):
            if link.is_symlink() and (target := link.readlink()).is_absolute() and os.path.lexists(inside := tree / target.relative_to("/")):
                link.unlink()
                link.symlink_to(os.path.relpath(inside, folder))
