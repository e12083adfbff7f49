# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The host JVM that runs SubstrateVM's builder: a plain JDK, with what a GraalVM would have built in."""

import os
import re
from pathlib import Path

from rvcrypto import cache, jvm, product, toolchain
from rvcrypto.console import run_quietly
from rvcrypto.image import c_tools, identity, runtime

_BUILDER = "org.graalvm.nativeimage.builder"
_SVM_MODULES = ("org.graalvm.nativeimage", _BUILDER, *(f"org.graalvm.nativeimage.{name}" for name in ("base", "pointsto", "objectfile")))
_BUILDER_MODULES = (*_SVM_MODULES, "org.graalvm.nativeimage.configure", "jdk.graal.compiler", "org.graalvm.truffle.compiler")
_JDK_MODULES = ("java.base", "jdk.internal.vm.ci", "java.management", "jdk.management", "jdk.jfr")
# The back end lies on the image's class path, so it is in no module.
_OPEN_TO_THE_BACK_END = (*_SVM_MODULES, "jdk.internal.vm.ci", "jdk.graal.compiler")
_USED_BY_THE_RUNTIME = (
    "jdk.internal.access",
    "jdk.internal.misc",
    "sun.security.ec",
    "sun.security.ec.ed",
    "sun.security.ec.point",
    "sun.security.provider",
    "sun.security.util",
    "sun.security.util.math",
    "sun.security.util.math.intpoly",
)

_FEW_CORES = 4
_SMALL_MEMORY = 4 << 30
_PROPERTIES = {
    "java.system.class.loader": "com.oracle.svm.hosted.NativeImageSystemClassLoader",
    "java.awt.headless": "true",
    "org.graalvm.nativeimage.imagecode": "buildtime",
    "com.oracle.graalvm.isaot": "true",
    "svm.platform": "org.graalvm.nativeimage.Platform$LINUX_RISCV64",
    "svm.targetArch": "riscv64",
    # The builder must be the one to initialise lambdas, and method handles must not change shape under it.
    "jdk.internal.lambda.disableEagerInitialization": "true",
    "java.lang.invoke.MethodHandle.DONT_INLINE_THRESHOLD": "-1",
    "java.lang.invoke.MethodHandle.PROFILE_GWT": "false",
}


def command(built: product.Product, user_options: list[str]) -> list[str]:
    """Up to the builder's own arguments. The user's options come last, and so win."""
    jdk = toolchain.build_jdk()
    modules = _module_paths(built)
    key = runtime.fingerprint(jdk / "release", Path(__file__), runtime.SOURCES / "builder/reporter.c")
    # The folder links to this very JDK.
    name = f"image-builder-{key}-{jdk.stat().st_ino}"
    prepared = cache.entry(name, "the image builder's JVM", lambda folder: _prepare(folder, jdk, modules))
    return [
        str(jdk / "bin/java"),
        *_tuning(user_options),
        "-XX:+UnlockExperimentalVMOptions",
        "-XX:+EnableJVMCI",
        "-XX:-UseJVMCICompiler",
        "-Xshare:off",
        *modules,
        "--add-modules=ALL-DEFAULT",
        f"--enable-native-access={_BUILDER}",
        f"@{prepared / 'exports'}",
        f"-Djava.home={prepared / 'home'}",
        *(f"-D{name}={value}" for name, value in (_PROPERTIES | identity.properties()).items()),
        *user_options,
        f"--module={_BUILDER}/com.oracle.svm.hosted.NativeImageGeneratorRunner",
    ]


def _tuning(user_options: list[str]) -> list[str]:
    options = ["-Xss10m", "-XX:+ExitOnOutOfMemoryError"]
    # HotSpot refuses a second collector, and lets -Xmx overrule a share of the memory wherever it stands.
    if not any(re.fullmatch(r"-XX:\+Use\w+GC", option) for option in user_options):
        options.append("-XX:+UseParallelGC")
    if not any(option.startswith(("-Xms", "-XX:MaxRAM")) for option in user_options):
        is_small = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") <= _SMALL_MEMORY
        # The heap grows only where collections would take over a twentieth of the time.
        options += ["-Xmx3g" if is_small else "-XX:MaxRAMPercentage=75", "-XX:GCTimeRatio=19"]
    if len(os.sched_getaffinity(0)) <= _FEW_CORES:
        # C2 would take more of these cores than its code gives back.
        options.append("-XX:TieredStopAtLevel=1")
    return options


def _module_paths(built: product.Product) -> list[str]:
    compiler = built.folder / "lib/compiler.jar"
    others = sorted({*built.folder.glob("lib/*.jar"), *built.folder.glob("svm/*.jar")} - {compiler, built.svm_jar})
    return [f"--upgrade-module-path={compiler}", f"--module-path={os.pathsep.join(map(str, others))}"]


def _prepare(folder: Path, jdk: Path, modules: list[str]) -> None:
    def concealed(module: str) -> list[str]:
        description = run_quietly("reading the builder's modules", [jdk / "bin/java", *modules, "--describe-module", module])
        return [f"{module}/{package}" for package in re.findall(r"^(?:contains|qualified exports|exports) (\S+)", description, re.MULTILINE)]

    exports = [f"--add-exports={package}={','.join(_BUILDER_MODULES)}" for module in _JDK_MODULES for package in concealed(module)]
    exports += [f"--add-opens={package}=ALL-UNNAMED" for module in _OPEN_TO_THE_BACK_END for package in concealed(module)]
    exports += [f"--add-exports=java.base/{package}=ALL-UNNAMED" for package in _USED_BY_THE_RUNTIME]
    (folder / "exports").write_text("".join(jvm.as_argfile_line(option) + "\n" for option in exports))

    # The builder wants a library of its own in java.home, so it gets a home of links to the real one.
    home = folder / "home"
    helpers = home / "lib/svm/builder/lib"
    helpers.mkdir(parents=True)
    for original in [*jdk.iterdir(), *(jdk / "lib").iterdir()]:
        if not (link := home / original.relative_to(jdk)).exists():
            link.symlink_to(original)
    reporter = runtime.SOURCES / "builder/reporter.c"
    c_tools.compile_c(toolchain.host_compiler(), *c_tools.OWN_CODE, "-shared", reporter, "-o", helpers / "libreporterchelper.so")
