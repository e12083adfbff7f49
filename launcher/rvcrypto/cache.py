# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The user's cache. An entry appears whole or not at all, and two launchers never make the same one at once."""

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rvcrypto.console import LaunchError, say


def directory() -> Path:
    if chosen := os.environ.get("RVCRYPTO_CACHE"):
        return Path(chosen).absolute()
    try:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "rvcrypto"
    except RuntimeError as error:
        raise LaunchError("this user has no home; RVCRYPTO_CACHE can name a folder for the cache") from error


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    """The kernel drops the lock when its holder dies, so none is ever stale."""
    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        lock = lock_file.open("w")
    except OSError as error:
        raise LaunchError(f"cannot write in {lock_file.parent}: {error.strerror}") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"waiting for another rvcrypto that holds {lock_file}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def entry(name: str, description: str, make: Callable[[Path], object]) -> Path:
    """A folder of the cache, which `make` fills on first use."""
    final = directory() / name
    if not os.path.isdir(final):
        with locked(directory() / f"{name}.lock"):
            if not final.is_dir():
                say(f"preparing {description} in {final}")
                # A killed launcher's helpers may still be writing into its folder, so each attempt has its own.
                for abandoned in directory().glob(f"{name}.partial-*"):
                    shutil.rmtree(abandoned, ignore_errors=True)
                partial = directory() / f"{name}.partial-{os.urandom(4).hex()}"
                partial.mkdir()
                try:
                    make(partial)
                    partial.rename(final)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    return final
