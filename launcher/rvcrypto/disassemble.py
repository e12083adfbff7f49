# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto disassemble`: a JVM on the chosen CPU emits the kernels, and LLVM prints them."""

import re
import signal
import tempfile
from pathlib import Path

from rvcrypto import jvm, toolchain
from rvcrypto.console import UsageError, run_quietly


def run(machine: jvm.Jvm, patterns: list[str]) -> int:
    command = machine.tool_command("KernelDump", *patterns)
    kernels = [line.split()[1:] for line in run_quietly("emitting the kernels", command).splitlines() if line.startswith("kernel ")]
    if unknown := [pattern for pattern in patterns if not any(_picks(pattern, name) for name, *_ in kernels)]:
        raise UsageError(f"no kernel has the name '{unknown[0]}'; rvcrypto disassemble lists this CPU's")
    text = "\n".join(_listing(*kernel) if patterns else kernel[0] for kernel in kernels)
    # A pager may be closed early.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    print(text)
    return 0


def _picks(pattern: str, name: str) -> bool:
    part, slash, wanted = pattern.lower().partition("/")
    routine, _, kernel = name.lower().partition("/")
    return part in routine and (not slash or wanted == kernel)


def _listing(name: str, extensions: str, instruction_bytes: str, code: str) -> str:
    constants = len(code) // 2 - int(instruction_bytes)
    with tempfile.TemporaryDirectory(prefix="rvcrypto-code-") as folder:
        file = Path(folder, "kernel")
        file.write_bytes(bytes.fromhex(code))
        wrap = ["-I", "binary", "-O", "elf64-littleriscv", "--rename-section=.data=.text,code", "--strip-all"]
        label = ["--add-symbol=kernel=.text:0,function", *([f"--add-symbol=constants=.text:{instruction_bytes},object"] if constants else [])]
        for options in (wrap, label):
            run_quietly("wrapping the code", [toolchain.llvm_tool("llvm-objcopy"), *options, file])
        features = ",".join(f"+{each}" for each in extensions.split(","))
        text = run_quietly("disassembling", [toolchain.llvm_tool("llvm-objdump"), "-d", f"--mattr={features}", file])
    body = re.sub(r"(?m)^0+[0-9a-f]* <(\w+)>:$", r"\1:", text.partition("Disassembly of section .text:")[2].strip())
    return f"# {name}: {instruction_bytes} bytes of instructions and {constants} of constants, for {extensions}\n{body}\n"
