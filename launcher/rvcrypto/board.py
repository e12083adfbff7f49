# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""An emulated board: Debian's riscv64 Linux, JDK, Python and gcc under qemu-system, with no network."""

import lzma
import shlex
import shutil
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from rvcrypto import cache, debian, profiles
from rvcrypto.console import LaunchError, run_quietly

_PACKAGES = ",".join(
    (
        "base-files,bash,dash,coreutils,grep,sed,busybox-static,linux-image-riscv64",
        "python3,openjdk-25-jdk-headless,gcc,libc6-dev",
        "dpkg,diffutils,findutils,libc-bin,mount,util-linux",
    )
)
_MODULES = ("netfs", "9pnet", "9pnet_virtio", "9p", "overlay")
_BOOTED, _STATUS = "@@booted", "@@status "
# The root is shared read-only, under a layer in memory.
_INIT = f"""#!/bin/busybox sh
/bin/busybox --install -s /bin
for module in {" ".join(_MODULES)}; do insmod /$module.ko; done
share() {{ mkdir -p "$2" && mount -t 9p -o trans=virtio,cache=loose,msize=512000,ro "$1" "$2"; }}
share folder0 /lower && mkdir /memory && mount -t tmpfs none /memory && mkdir /memory/upper /memory/work
mount -t overlay -o lowerdir=/lower,upperdir=/memory/upper,workdir=/memory/work none /new
mkdir -p /new/proc /new/sys /new/dev /new/tmp /new/root
mount -t proc none /new/proc && mount -t sysfs none /new/sys && mount -t devtmpfs none /new/dev && mount -t cgroup2 none /new/sys/fs/cgroup
echo 'root:x:0:0::/root:/bin/bash' >/new/etc/passwd && echo '127.0.0.1 localhost' >/new/etc/hosts && hostname localhost && ip link set lo up
"""


def run(profile: profiles.Profile, command: list[str], folders: list[Path], *, count: bool, gigabytes: int = 4) -> Iterator[str]:
    """Runs a command as root, and yields the lines that it prints. Each folder appears read-only at its own path.

    With `count`, one hart executes one instruction a nanosecond. The guest's CPU time is then a count, over all threads and Linux.
    """
    qemu = cache.entry(f"qemu-system-{debian.RELEASE}", "QEMU for whole systems", lambda tree: debian.unpack(tree, "qemu-system-riscv,opensbi"))
    name = f"board-{debian.RELEASE}-{zlib.crc32(_PACKAGES.encode()):08x}"
    root = cache.entry(name, "a riscv64 Debian (a minute or two)", lambda tree: debian.unpack(tree, _PACKAGES, "riscv64"))
    with tempfile.TemporaryDirectory(prefix="rvcrypto-board-") as scratch:
        machine = [
            *_emulator(qemu),
            "-M",
            "virt",
            "-m",
            f"{gigabytes}G",
            *(("-smp", "1", "-icount", "shift=0,sleep=off") if count else ("-smp", "2")),
        ]
        # HotSpot refuses Sv57, so the CPU gets Sv39 alone.
        machine += ["-cpu", f"{profile.qemu_cpu},s=true,u=true,mmu=true,pmp=true,sv39=true"]
        machine += ["-nic", "none", "-display", "none", "-monitor", "none", "-serial", "stdio", "-no-reboot"]
        for number, folder in enumerate([root, *folders]):
            machine += ["-virtfs", f"local,path={str(folder).replace(',', ',,')},mount_tag=folder{number},security_model=none,readonly=on"]
        machine += ["-bios", str(qemu / "usr/lib/riscv64-linux-gnu/opensbi/generic/fw_dynamic.bin"), "-kernel", str(*root.glob("boot/vmlinux-*"))]
        machine += ["-initrd", str(_initrd(Path(scratch), root, command, folders)), "-append", "console=ttyS0 quiet loglevel=0 panic=-1"]
        yield from _console(machine)


def _emulator(tree: Path) -> list[str]:
    """It is not static, so it runs on the libraries of its own release."""
    loader = min(tree.glob("usr/lib/*-linux-gnu/ld-linux-*"))
    return [str(loader), "--library-path", str(loader.parent), str(tree / "usr/bin/qemu-system-riscv64"), "-L", str(tree / "usr/share/qemu")]


def _initrd(scratch: Path, root: Path, command: list[str], folders: list[Path]) -> Path:
    tree = scratch / "tree"
    for name in ("bin", "dev", "new"):
        (tree / name).mkdir(parents=True)
    shutil.copy(root / "usr/bin/busybox", tree / "bin")
    for module in _MODULES:
        (tree / f"{module}.ko").write_bytes(lzma.decompress(min(root.glob(f"usr/lib/modules/**/{module}.ko.xz")).read_bytes()))
    lines = [f"share folder{number} {shlex.quote(f'/new{folder}')}" for number, folder in enumerate(folders, 1)]
    lines += [f"echo {_BOOTED}", f"HOME=/root PATH=/usr/bin:/usr/sbin /bin/chroot /new {shlex.join(command)}", f'echo "{_STATUS}$?"', "poweroff -f"]
    (tree / "init").write_text(_INIT + "\n".join(lines) + "\n")
    (tree / "init").chmod(0o755)
    cpio = debian.program("cpio", "cpio")
    run_quietly("packing the board's first files", ["sh", "-c", 'cd "$1" && find . | "$0" -o -H newc >../initrd', cpio, tree])
    return scratch / "initrd"


def _console(machine: list[str]) -> Iterator[str]:
    booted = False
    with subprocess.Popen(machine, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, errors="replace") as qemu:
        try:
            for line in (each.rstrip("\r\n") for each in qemu.stdout or ()):
                if line == f"{_STATUS}0":
                    return
                if line.startswith(_STATUS):
                    raise LaunchError(f"the command on the emulated board ended with status {line.removeprefix(_STATUS)}")
                if booted:
                    yield line
                booted = booted or line == _BOOTED
        finally:
            qemu.kill()
    raise LaunchError("the emulated board stopped before its command had ended")
