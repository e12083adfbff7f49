# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""pom.xml and the mx suite describe the same build."""

import ast
import re
import unittest
from xml.etree import ElementTree

from sandbox import HOME


def constant(file, name):
    assignments = (node for node in ast.parse((HOME / file).read_text()).body if isinstance(node, ast.Assign))
    return next(ast.literal_eval(node.value) for node in assignments if node.targets[0].id == name)


def elements(path, parent=None):
    return (POM if parent is None else parent).findall(path, {"": "http://maven.apache.org/POM/4.0.0"})


def texts(path, parent=None):
    return [element.text.replace("${graal.version}", elements("properties/graal.version")[0].text) for element in elements(path, parent)]


def with_dependencies(library):
    return [library, *SUITE["libraries"][library].get("dependencies", [])]


POM = ElementTree.parse(HOME / "pom.xml").getroot()
SUITE = constant("mx.rvcrypto/suite.py", "suite")
MAIN, SVM, TEST = "org.rvcrypto.graal", "org.rvcrypto.svm", "org.rvcrypto.graal.test"
OF_THE_TESTS = {"BOUNCY_CASTLE": "bcprov-jdk18on", "PICOCLI": "picocli"}
JAVAC_OPTIONS = texts(".//compilerArgs/arg")


class AgreementTest(unittest.TestCase):
    def test_the_suite_at_the_top_is_a_link(self):
        self.assertEqual((HOME / "suite.py").resolve(), HOME / "mx.rvcrypto/suite.py")

    def test_name_and_version(self):
        self.assertEqual([SUITE["name"], SUITE["version"]], texts("artifactId") + texts("version"))

    def test_folders(self):
        folders = {name: [f"{each['subDir']}/{name}/{folder}" for folder in each["sourceDirs"]] for name, each in SUITE["projects"].items()}
        self.assertEqual(texts("build/sourceDirectory"), ["${sources}"])
        in_maven = {MAIN: "properties/sources", SVM: "profiles/profile/properties/sources", TEST: "build/testSourceDirectory"}
        self.assertEqual(folders, {name: texts(path) for name, path in in_maven.items()})
        self.assertEqual(set(folders), {folder.name for folder in (HOME / "src").iterdir()})

    def test_java_version(self):
        for project in SUITE["projects"].values():
            for setting in ("source", "target"):
                self.assertEqual([project["javaCompliance"]], texts(f"properties/maven.compiler.{setting}"))

    def test_libraries(self):
        product = [each for each in elements("dependencies/dependency") if texts("scope", each) != ["test"]]
        keys = ("groupId", "artifactId", "version")
        from_maven = [[texts(key, each)[0] for key in keys] for each in product]
        self.assertEqual([SUITE["projects"][MAIN]["dependencies"], SUITE["distributions"]["RVCRYPTO"]["exclude"]], [["GRAAL_COMPILER"]] * 2)
        for names in (SUITE["libraries"].keys() - {*OF_THE_TESTS, *with_dependencies("SVM")}, with_dependencies("GRAAL_COMPILER")):
            self.assertCountEqual([[SUITE["libraries"][name]["maven"][key] for key in keys] for name in names], from_maven)

    def test_libraries_of_the_image_builder(self):
        """Maven names svm alone, and finds what that needs. mx must list it all."""
        libraries = with_dependencies("SVM")
        self.assertEqual([SUITE["projects"][SVM]["dependencies"], SUITE["distributions"]["RVCRYPTO_SVM"]["exclude"]], [[MAIN, "SVM"], ["SVM"]])
        for key, value in SUITE["libraries"]["SVM"]["maven"].items():
            self.assertEqual(texts(f"profiles/profile/dependencies/dependency[artifactId='svm']/{key}"), [value])
        self.assertEqual({SUITE["libraries"][name]["maven"]["version"] for name in libraries}, set(texts("properties/graal.version")))

    def test_libraries_of_the_tests(self):
        self.assertEqual(texts("dependencies/dependency[scope='test']/artifactId"), ["junit", *OF_THE_TESTS.values()])
        self.assertEqual(SUITE["projects"][TEST]["dependencies"], [MAIN, "mx:JUNIT", *OF_THE_TESTS])
        for library, artifact in OF_THE_TESTS.items():
            for key, value in SUITE["libraries"][library]["maven"].items():
                self.assertEqual(texts(f"dependencies/dependency[artifactId='{artifact}']/{key}"), [value])

    def test_modules_and_exports(self):
        modules = {name for option in JAVAC_OPTIONS if option.startswith("--add-modules=") for name in option.partition("=")[2].split(",")}
        exports = {}
        for module, package in re.findall(r"--add-exports=(.*)/(.*)=ALL-UNNAMED", "\n".join(JAVAC_OPTIONS)):
            exports.setdefault(module, []).append(package)
        for project in SUITE["projects"].values():
            self.assertEqual(project["requiresConcealed"], exports | {"jdk.internal.vm.ci": "*"})
            self.assertLessEqual(modules, set(project["requires"]))

    def test_options_that_change_the_bytecode(self):
        others = [option for option in JAVAC_OPTIONS if not option.startswith(("--add-", "-Xlint", "-Werror"))]
        self.assertCountEqual(constant("mx.rvcrypto/mx_rvcrypto.py", "_JAVAC_OPTIONS"), others)

    def test_manifest(self):
        entries = {element.tag.partition("}")[2]: element.text for element in elements("build//manifestEntries/*")}
        self.assertEqual(SUITE["distributions"]["RVCRYPTO"]["manifestEntries"], entries)
