# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The step of the build in which Graal and the assembler run: on the host, at its own speed, for every riscv64 JVM."""

import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rvcrypto import product, toolchain
from rvcrypto.console import run_quietly, say

_PACKAGE = "org.rvcrypto.graal.prepare"
# Each moves the fields of objects, so Graal must see it in a JVM of its own.
_LAYOUTS = tuple((f"-XX:{narrow}UseCompressedOops", f"-XX:{compact}UseCompactObjectHeaders") for narrow in "+-" for compact in "-+")


def cross_compiler_options(libraries: Path) -> list[str]:
    """Lets a JVM compile for RISC-V from its class path. Graal starts only as a module, and exports next to nothing."""
    jars = [zipfile.ZipFile(jar).namelist() for jar in libraries.iterdir()]
    packages = {os.path.dirname(name).replace("/", ".") for names in jars for name in names if name.endswith(".class")}
    exports = [f"jdk.graal.compiler/{package}" for package in sorted(packages) if package.startswith("jdk.graal.compiler")]
    exports += [f"jdk.internal.vm.ci/jdk.vm.ci.{package}" for package in ("code.site", "common", "hotspot", "hotspot.riscv64", "runtime")]
    return [
        *product.HOST_JVM_OPTIONS,
        "-XX:+UnlockExperimentalVMOptions",
        "-XX:+EnableJVMCI",
        f"--upgrade-module-path={libraries}",
        "--add-modules=jdk.graal.compiler",
        "--add-exports=java.base/jdk.internal.misc=jdk.graal.compiler,ALL-UNNAMED",
        "--add-exports=java.base/jdk.internal.access=ALL-UNNAMED",
        "-Ddebug.jdk.graal.jvmciConfigCheck=ignore",
        *(f"--add-exports={export}=ALL-UNNAMED" for export in exports),
    ]


def run(built: product.Product, whole_jar: Path) -> None:
    """Makes the product's three jars, its packs, and last the list of roots. Graal's jars are in lib/ by then."""
    java: list[str | Path] = [toolchain.build_jdk() / "bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"]
    libraries = built.folder / "lib"
    run_quietly("splitting the jar", [*java, "-cp", whole_jar, f"{_PACKAGE}.Jars", built.folder, whole_jar, *libraries.iterdir()], {})
    java += [*cross_compiler_options(libraries), "-XX:+DisplayVMOutputToStderr", "-cp", f"{built.jar}{os.pathsep}{built.runtime_jar}"]
    jobs = [[*layout, f"{_PACKAGE}.PrepareRoots"] for layout in _LAYOUTS] + [[f"{_PACKAGE}.PrepareKernels"], [f"{_PACKAGE}.LaunchData"]]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        *reports, roots = pool.map(lambda job: run_quietly("preparing the code", [*java, *job, built.folder], {}), jobs)
    for line in dict.fromkeys("".join(reports).splitlines()):
        say(f"{line}; RVCRYPTO_BUILD_JDK can name another JDK than {toolchain.build_jdk()}")
    partial = built.folder / "partial"
    partial.write_text(roots)
    partial.replace(built.folder / "roots.txt")
