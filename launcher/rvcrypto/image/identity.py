# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""Who the builder says that it is, to build tools and in an image's system properties."""

from rvcrypto import product, toolchain

_VENDOR = "rvcrypto"


def version_text() -> str:
    """Tools parse these three lines. Quarkus takes another vendor's name only with jvmci- in the build."""
    jdk, graal = toolchain.jdk_version(toolchain.build_jdk()), product.graal_version()
    build = f"build {jdk}+0-jvmci-{graal}-b0"
    return "\n".join(
        (
            f"native-image {graal} for linux-riscv64",
            f"{_VENDOR} Runtime Environment {_VENDOR} {graal} ({build})",
            f"Substrate VM {_VENDOR} {graal} ({build}, serial gc)",
        )
    )


def properties() -> dict[str, str]:
    return {
        "org.graalvm.version": product.graal_version(),
        "org.graalvm.vendor": _VENDOR,
        # Quarkus finds the builder's version only after this name of its edition.
        "org.graalvm.vendorversion": f"{_VENDOR} on GraalVM CE {product.graal_version()}",
        "org.graalvm.vendorurl": "",
        # The builder prints it after a crash.
        "org.graalvm.supporturl": f"the place where you got {_VENDOR}",
    }
