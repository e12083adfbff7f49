# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""What the user asks to have built: the command line, on top of the options that the application's jars bring."""

import os
import posixpath
import re
from dataclasses import dataclass
from pathlib import Path

from rvcrypto import argfile
from rvcrypto.console import LaunchError, UsageError
from rvcrypto.image import class_path, isa, options
from rvcrypto.image.arguments import MARCH, Arguments

_CONFIGURATION_FILES = {
    "reachability-metadata.json": "ReachabilityMetadataResources",
    "reflect-config.json": "ReflectionConfigurationResources",
    "resource-config.json": "ResourceConfigurationResources",
    "jni-config.json": "JNIConfigurationResources",
    "proxy-config.json": "DynamicProxyConfigurationResources",
    "serialization-config.json": "SerializationConfigurationResources",
    "serialization-deny-config.json": "SerializationDenyConfigurationResources",
    "predefined-classes-config.json": "PredefinedClassesConfigurationResources",
}
_OPTIONS_VARIABLE = "NATIVE_IMAGE_OPTIONS"


@dataclass
class Request:
    class_path: list[Path]
    module_path: list[Path]
    added_modules: list[str]
    # Either may be empty.
    main_module: str
    main_class: str
    # The executable or the library, and its name without any .so.
    image: Path
    name: str
    builder_options: list[str]
    jvm_options: list[str]
    environment: dict[str, str]
    verbose: bool
    dry_run: bool

    @property
    def march(self) -> str:
        """The last one counts, as it does in the builder's JVM."""
        return [isa.DEFAULT_MARCH, *(option.removeprefix(MARCH) for option in self.jvm_options if option.startswith(MARCH))][-1]


def parse(arguments: list[str]) -> Request:
    words = [*argfile.split(os.environ.get(_OPTIONS_VARIABLE, ""), _OPTIONS_VARIABLE), *arguments]
    typed = Arguments(options.FROM_THE_USER).read(argfile.expand(words))
    if typed.jar and not typed.jar.is_file():
        raise LaunchError(f"{typed.jar} is not a file")
    modules = class_path.modules(typed.module_entries)
    entries = class_path.resolve([*([str(typed.jar)] if typed.jar else []), *typed.entries] or ([] if typed.module_entries else ["."]))
    resources = [resource for entry in (*entries, *modules) for resource in class_path.metadata(entry) if not typed.excludes(resource)]
    # Where options disagree the last one wins, so the user's come last.
    sources = [_manifest(entry) for entry in entries if entry.is_file()]
    sources += [*(_properties(each) for each in resources if posixpath.basename(each.name) == "native-image.properties"), typed]
    builder_options = [*_configuration(resources), *(option for source in sources for option in source.builder_options)]
    names = {name: value for source in sources for name, value in source.names.items()}
    is_library = options.last_switch("SharedLibrary", builder_options)
    main_class, target = _names(typed, names, needs_main=not is_library and not options.only_informs(builder_options))
    name = target.name.removesuffix(".so") if is_library else target.name
    image = target.with_name(f"{name}.so") if is_library else target
    if image in (*entries, *modules) or image.is_dir():
        raise LaunchError(f"{image} is {'a folder' if image.is_dir() else 'on the class path'}; name the executable with -o")
    return Request(
        class_path=entries,
        module_path=modules,
        added_modules=[module for source in sources for module in source.added_modules],
        main_module=names.get("Module", ""),
        main_class=main_class,
        image=image,
        name=name,
        builder_options=builder_options,
        jvm_options=[option for source in sources for option in source.jvm_options],
        environment={variable: value for source in sources for variable, value in source.environment.items()},
        verbose="--verbose" in typed.switches,
        dry_run="--dry-run" in typed.switches,
    )


def _names(typed: Arguments, names: dict[str, str], *, needs_main: bool) -> tuple[str, Path]:
    """The plain words are the main class, unless an option gives it, and then the image's name."""
    words = list(typed.plain_words)
    for word in words:
        # Such as a dash or a quote that a word processor has changed, or a java argfile's @ inside another.
        if not re.match(r"[\w$./~]", word):
            raise UsageError(f"'{word}' is neither an option nor a name; options begin with a plain -")
    main_class, module = names.get("Class", ""), names.get("Module", "")
    if typed.jar and "Class" not in typed.names:
        main_class = class_path.manifest(typed.jar).get("main-class") or main_class
        if needs_main and not main_class:
            raise LaunchError(f"{typed.jar} has no Main-Class in its manifest; give it with -cp, and name the main class")
    elif words and "Class" not in typed.names:
        main_class = words.pop(0)
    if needs_main and not (main_class or module):
        raise UsageError("name a main class, or a jar with -jar; try rvcrypto native-image --help")
    if main_class.endswith((".jar", ".java", ".class")):
        raise UsageError(f"{main_class} is a file, where the name of a main class belongs; a jar follows -jar or -cp")
    if len(words) > ("Name" not in typed.names):
        raise UsageError(f"cannot make sense of '{words[-1]}', after the main class and the executable's name")
    name = words[0] if words else names.get("Name", typed.jar.stem if typed.jar else (main_class or module or "library").lower())
    if not name or name.endswith("/"):
        raise UsageError(f"'{name}' is no name for an executable")
    target = Path(names.get("Path", "."), name)
    return main_class.replace("/", "."), target.parent.resolve() / target.name


def _manifest(jar: Path) -> Arguments:
    attributes = class_path.manifest(jar)
    words = [f"--{name}={package}=ALL-UNNAMED" for name in ("add-exports", "add-opens") for package in attributes.get(name, "").split()]
    words += [f"--enable-native-access={modules}" for modules in attributes.get("enable-native-access", "").split()]
    return Arguments(class_path.Resource(jar, class_path.MANIFEST).uri).read(words)


def _properties(resource: class_path.Resource) -> Arguments:
    entries = argfile.properties(resource.read())
    words = [*(f"-J{option}" for option in entries.get("JavaArgs", "").split()), *entries.get("Args", "").split()]
    if "ImageName" in entries:
        words += ["-o", entries["ImageName"].strip()]
    try:
        source = Arguments(resource.uri).read([word.replace("${.}", posixpath.dirname(resource.name)) for word in words])
        if source.plain_words or source.jar or source.entries or source.module_entries or source.exclusions:
            raise UsageError("the class path, --exclude-config and a plain name belong on the command line")
    except UsageError as error:
        raise UsageError(f"{resource}: {error}; --exclude-config leaves the file out") from error
    return source


def _configuration(resources: list[class_path.Resource]) -> list[str]:
    """The builder reads a name from every entry that has it, so each is given once."""
    kinds = {resource.name: _CONFIGURATION_FILES.get(posixpath.basename(resource.name)) for resource in resources}
    return [options.with_origin(f"-H:{kind}={name}", options.FROM_THE_DRIVER) for name, kind in kinds.items() if kind]
