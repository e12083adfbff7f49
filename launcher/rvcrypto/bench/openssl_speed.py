# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""What the board's own `openssl speed` gives for the operations that it times as we do."""

import re
import shutil
import subprocess
from collections.abc import Iterator

from rvcrypto.bench import operations
from rvcrypto.console import say

_DIGESTS = {"SHA-256": "sha256", "SHA-512": "sha512", "SHA-1": "sha1", "MD5": "md5", "SHA3-256": "sha3-256"}
# Its algorithm, and the place of our operation among the rates that it reports for that.
_SIZELESS = {
    "RSA-2048": ("rsa2048", 0),
    "RSA-2048:verify": ("rsa2048", 1),
    "P-256": ("ecdsap256", 0),
    "P-256:verify": ("ecdsap256", 1),
    "P-256:agree": ("ecdhp256", 0),
    "P-384:verify": ("ecdsap384", 1),
    "X25519:agree": ("ecdhx25519", 0),
    "Ed25519": ("ed25519", 0),
    "Ed25519:verify": ("ed25519", 1),
    "ML-KEM-768:encapsulate": ("ML-KEM-768", 1),
    "ML-KEM-768:decapsulate": ("ML-KEM-768", 2),
    "ML-DSA-65:verify": ("ML-DSA-65", 2),
}


def is_present() -> bool:
    return shutil.which("openssl") is not None


def time(names: list[str], sizes: tuple[int, ...], seconds: float) -> str:
    """In the lines that Speed.java prints. An algorithm that this OpenSSL lacks is left out."""
    return "".join(f"{line}\n" for name in names for line in _lines(name, sizes, max(1, round(seconds))))


def _lines(name: str, sizes: tuple[int, ...], seconds: int) -> Iterator[str]:
    if name in _SIZELESS:
        algorithm, place = _SIZELESS[name]
        # A result line is +F, its kind, an index, the bits unless it is a KEM's or a signature's, and the rates.
        for kind, fields in re.findall(r"^\+F(\d+):\d+:(.*)", _run(name, seconds, algorithm), re.MULTILINE)[:1]:
            rates = [field for field in fields.split(":")[0 if kind in ("9", "10") else 1 :] if re.fullmatch(r"[\d.]+", field)]
            yield f"rate {name} {rates[place]}"
    elif name not in operations.SIZELESS and (arguments := _bulk_arguments(name)):
        rates = [re.findall(r"^\+F:\d+:[^:]+:([\d.]+)", _run(name, seconds, "-bytes", str(size), *arguments), re.MULTILINE) for size in sizes]
        if all(rates):
            yield from (f"speed {name} {size} {rate[0]}" for size, rate in zip(sizes, rates, strict=True))


def _bulk_arguments(name: str) -> list[str]:
    if name in _DIGESTS:
        return ["-evp", _DIGESTS[name]]
    if cipher := re.fullmatch(r"(AES-\d+-(?:ECB|CBC|CTR|OFB|CFB|(GCM))|(ChaCha20-Poly1305))(:decrypt)?", name):
        return [*(["-aead"] if cipher[2] or cipher[3] else []), *(["-decrypt"] if cipher[4] else []), "-evp", cipher[1]]
    return []


def _run(name: str, seconds: int, *arguments: str) -> str:
    command = ["openssl", "speed", "-mr", "-elapsed", "-seconds", str(seconds), *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        say(f"this OpenSSL cannot time {name}")
    return done.stdout if done.returncode == 0 else ""
