# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Starts a riscv64 program in the launcher's place."""

import os
import signal
from pathlib import Path
from typing import NoReturn

from rvcrypto import profiles, toolchain
from rvcrypto.console import LaunchError

# A JVM with Graal outgrows QEMU's default, and QEMU then translates everything again. Only what is used takes memory.
_TRANSLATION_CACHE_MIB = "1024"
# HotSpot and the kernels choose by the release of Linux, which would otherwise be the host's. This one is Debian 13's.
_LINUX_RELEASE = "6.12.0"
_ELF_MAGIC, _RISCV_MACHINE = b"\x7fELF\x02", b"\xf3\x00"


def emulator(profile: profiles.Profile | None) -> list[str]:
    """What goes before the program. With no profile it runs directly, on a riscv64 host."""
    if not profile:
        return []
    release = os.environ.get("QEMU_UNAME", _LINUX_RELEASE)
    return [str(toolchain.qemu()), "-tb-size", _TRANSLATION_CACHE_MIB, "-r", release, "-L", str(toolchain.sysroot()), "-cpu", profile.qemu_cpu]


def image_command(profile: profiles.Profile | None, executable: str) -> list[str]:
    # An image takes the properties out of its arguments, and the last of a name wins.
    board = ["-Drvcrypto.misaligned=slow"] if profile and profile.misaligned_access_is_slow else []
    return [*emulator(profile), os.path.abspath(executable), *board]


def become_image(profile: profiles.Profile | None, executable: str, arguments: list[str]) -> NoReturn:
    with open(executable, "rb") as file:
        header = file.read(20)
    if not (header.startswith(_ELF_MAGIC) and header.endswith(_RISCV_MACHINE)):
        raise LaunchError(f"{executable} is not a riscv64 executable; rvcrypto native-image builds one")
    if not os.access(executable, os.X_OK):
        raise LaunchError(f"{executable} may not be executed; chmod +x allows it")
    become([*image_command(profile, executable), *arguments])


def become(command: list[str]) -> NoReturn:
    """Streams, signals and the exit status are then the program's own."""
    # Python ignores these two, and a new program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    try:
        os.execve(command[0], command, _environment_at_start())
    except OSError as error:
        raise LaunchError(f"cannot run {command[0]}: {error.strerror}") from error


def _environment_at_start() -> dict[bytes, bytes]:
    """Python adds LC_CTYPE to its own in the C locale, which would change the JVM's encodings."""
    entries = (entry.partition(b"=") for entry in Path("/proc/self/environ").read_bytes().split(b"\0"))
    return {name: value for name, _, value in entries if name}
