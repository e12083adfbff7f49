# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Builds the programs that are measured, into the cache."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from rvcrypto import cache, debian, product, toolchain
from rvcrypto.console import run_quietly

SOURCES = product.HOME / "bench/src"
PACKAGE = "org.rvcrypto.bench"
OPEN_POLY1305 = "--add-opens=java.base/com.sun.crypto.provider=ALL-UNNAMED"
# A warm figure must not depend on whether the roots that wait some seconds have come.
EAGER = "-Drvcrypto.eager=true"

_PEERS = product.HOME / "bench/peers.c"


def fingerprint(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def java_sources() -> list[Path]:
    return sorted(SOURCES.rglob("*.java"))


def classes() -> Path:
    """The host compiles them, which an emulated javac would take minutes to do."""
    if product.is_archive():
        return product.SHIPPED / "bench"
    javac: list[str | Path] = [toolchain.build_jdk() / "bin/javac", "-Xlint:all", "-Werror", "-XDstringConcat=inline", *java_sources()]
    return cache.entry(
        f"bench-{fingerprint(java_sources())}", "the benchmarks", lambda folder: run_quietly("compiling the benchmarks", [*javac, "-d", folder])
    )


def tls_option() -> str:
    return f"-Dbench.keys={tls_keys() / 'keys.jks'}"


def tls_keys() -> Path:
    """The folder of the key with which the two ends of the TLS workload, both in one process, shake hands."""
    keytool = [str(toolchain.build_jdk() / "bin/keytool"), "-genkeypair", "-keyalg", "EC", "-groupname", "secp256r1", "-dname", "CN=bench"]
    keytool += ["-validity", "36500", "-storetype", "JKS", "-storepass", "benchmark", "-keypass", "benchmark", "-keystore"]
    return cache.entry("bench-keys", "a key for the TLS workload", lambda folder: run_quietly("making a key", [*keytool, folder / "keys.jks"]))


def peer_sysroot() -> Path:
    def unpack(tree: Path) -> None:
        debian.unpack(tree, "libssl-dev,zlib1g-dev", "riscv64")
        if not (tree / "lib").exists():
            (tree / "lib").symlink_to("usr/lib")

    return cache.entry(f"peers-{debian.RELEASE}", "OpenSSL and zlib for riscv64", unpack)


def peers() -> Path:
    usr = peer_sysroot() / "usr"
    libraries = [usr / f"lib/riscv64-linux-gnu/lib{name}.so" for name in ("crypto", "z")]
    command: list[str | Path] = [toolchain.target_compiler(), "-O2", "-Wall", "-Wextra", "-Werror", _PEERS, *libraries]
    # The compiler's own C library may be older than the one that these libraries run with.
    command += ["-isystem", usr / "include", "-isystem", usr / "include/riscv64-linux-gnu", "-Wl,--allow-shlib-undefined", "-o"]
    name = f"bench-peers-{fingerprint([_PEERS])}"
    return cache.entry(name, "the peers' driver", lambda folder: run_quietly("compiling peers.c", [*command, folder / "peers"])) / "peers"


def image() -> Path:
    command: list[str | Path] = [product.HOME / "bin/rvcrypto", "native-image", "-cp", classes(), OPEN_POLY1305, f"{PACKAGE}.Counted"]
    # A method handle is compiled only if it is a constant of the image.
    command += [f"-H:NeverInline={PACKAGE}.Counted.mark*", f"--initialize-at-build-time={PACKAGE}.Poly1305Update,{PACKAGE}.Operation"]
    # For --listings.
    command += ["-H:-DeleteLocalSymbols", "-o"]
    built = product.with_image_builder()
    name = f"bench-image-{fingerprint([*java_sources(), built.runtime_jar, built.svm_jar])}"
    return cache.entry(name, "a native image (minutes)", lambda folder: run_quietly("building the image", [*command, folder / "bench"])) / "bench"
