# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The class-data archive in the cache. The JDK's own lacks JVMCI's module, the runtime and the JCA, which are most of what a start costs."""

import grp
import hashlib
import os
import pwd
import re
import shutil
import stat
import zlib
from pathlib import Path

from rvcrypto import cache, product, toolchain
from rvcrypto.console import LaunchError, run_quietly, say

_FILE = "classes.jsa"
_HINTS = "hints"
_TRAINING = "org.rvcrypto.graal.runtime.agent.Training"


def flags(built: product.Product, java: list[str], agent: list[str]) -> list[str]:
    """The first list starts a JVM with the options that the archive must share, and the second adds the agent.

    The archive only saves time, so a service without a home, or with a full disk, still starts.
    """
    try:
        archive = _archive(built, java, agent)
        return [f"-XX:SharedArchiveFile={archive}", *re.findall(r"(?m)^-Drvcrypto\.symbols=\d{1,9}(?:,\d{1,9})*$", _text(archive.with_name(_HINTS)))]
    except (LaunchError, OSError) as error:
        say(f"the JVM starts more slowly without a class-data archive in RVCRYPTO_CACHE: {error}")
        return []


def _archive(built: product.Product, java: list[str], agent: list[str]) -> Path:
    jdk = toolchain.target_jdk()
    family = f"cds-{_hash(java)}"
    name = f"{family}-{_hash([_stamp(file) for file in (jdk / 'lib/modules', jdk / 'release', built.runtime_jar)])}"
    folder = cache.directory() / name
    if cache.directory().exists():
        _require_private(cache.directory())

    def make(partial: Path) -> None:
        _dump(partial, jdk, java, agent)
        # The JVM would refuse those that an earlier JDK or product has left.
        for outdated in cache.directory().glob(f"{family}-{'?' * len(_hash(''))}"):
            shutil.rmtree(outdated, ignore_errors=True)

    if folder.is_dir() and not _is_whole(folder):
        say(f"{folder / _FILE} is damaged, and is not used")
        shutil.rmtree(folder)
    archive = cache.entry(name, "a class-data archive", make) / _FILE
    for place in (folder, archive):
        _require_private(place)
    return archive


def _dump(folder: Path, jdk: Path, java: list[str], agent: list[str]) -> None:
    # The small heap makes sure of compressed references, whatever memory this machine has. Only G1 archives the module graph.
    command = [*java, "-Xmx256m", "-XX:+UseG1GC"]
    classes = folder / "classes"
    training = [*command, *agent, "-XX:TieredStopAtLevel=1", f"-XX:DumpLoadedClassList={classes}", _TRAINING]
    (folder / _HINTS).write_text(run_quietly("listing the classes to archive", training, {}))
    lists = [file.read_text() for file in (jdk / "lib/classlist", classes) if file.is_file()]
    # Each list numbers its classes for itself.
    classes.write_text("".join(dict.fromkeys(re.sub(r" id: \d+", "", "".join(lists)).splitlines(keepends=True))))
    options = ["-Xshare:dump", f"-XX:SharedClassListFile={classes}", f"-XX:SharedArchiveFile={folder / _FILE}"]
    run_quietly("making the class-data archive", [*command, *options], {})
    classes.unlink()
    folder.chmod(0o755)
    (folder / _FILE).chmod(0o444)
    (folder / "checksum").write_text(f"{_stamp(folder / _FILE)} {_checksum(folder / _FILE)}")


def _is_whole(folder: Path) -> bool:
    """The JVM checks only the header. Reading all the rest would cost as much as its start, so that is done if the file has been touched."""
    try:
        stamp, _, checksum = _text(folder / "checksum").rpartition(" ")
        return stamp == _stamp(folder / _FILE) or checksum == _checksum(folder / _FILE)
    except FileNotFoundError:
        return False


def _require_private(place: Path) -> None:
    """An archive holds code. In a folder with the sticky bit, others cannot replace what is ours."""
    state = place.stat()
    shared = state.st_mode & stat.S_IWOTH or (state.st_mode & stat.S_IWGRP and not _is_own_group(state.st_gid))
    if state.st_uid not in (0, os.geteuid()) or (shared and not state.st_mode & stat.S_ISVTX):
        raise LaunchError(f"another user can write {place}")


def _is_own_group(number: int) -> bool:
    """Debian gives each user a group, and a umask that lets it write."""
    try:
        group = grp.getgrgid(number)
        return group.gr_name == pwd.getpwuid(os.geteuid()).pw_name and not group.gr_mem
    except KeyError:
        return False


def _text(file: Path) -> str:
    return file.read_text(errors="replace")


def _stamp(file: Path) -> str:
    state = file.stat()
    return f"{state.st_size}:{state.st_mtime_ns}"


def _checksum(file: Path) -> str:
    return str(zlib.crc32(file.read_bytes()))


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
