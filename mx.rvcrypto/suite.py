# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
# The same folders as pom.xml builds. launcher/tests/test_builds.py keeps the two in agreement.
suite = {
    "mxversion": "7.84.0",
    "name": "rvcrypto",
    "version": "0.1.0",
    "libraries": {
        "GRAAL_COMPILER": {
            "maven": {"groupId": "org.graalvm.compiler", "artifactId": "compiler", "version": "25.0.4"},
            "digest": "sha256:16efb7edf503b9dbd93666c3f93e03ba76f42f0d1ef410d394ef8abf6e9b6d94",
        },
        "GRAAL_COLLECTIONS": {
            "maven": {"groupId": "org.graalvm.sdk", "artifactId": "collections", "version": "25.0.4"},
            "digest": "sha256:f78840945e4d746ca37aadd3d04a3266c3b7fd644a303d5b85fb03aa012b4fd4",
        },
        "GRAAL_WORD": {
            "maven": {"groupId": "org.graalvm.sdk", "artifactId": "word", "version": "25.0.4"},
            "digest": "sha256:b91cd74e61e6257416f52dac5925e3a9d03b756035d48f4e8c56106fe11d7eff",
        },
        "TRUFFLE_COMPILER": {
            "maven": {"groupId": "org.graalvm.truffle", "artifactId": "truffle-compiler", "version": "25.0.4"},
            "digest": "sha256:3e9973775adb2f6c276fadfff2ef12ac4f20e71f8bbc12c773d36c90c8471c00",
        },
        "BOUNCY_CASTLE": {
            "maven": {"groupId": "org.bouncycastle", "artifactId": "bcprov-jdk18on", "version": "1.82"},
            "digest": "sha256:14cde2fdfaa8890480a8e5b67aceef0c90f96682c1e23c133bafdc9e0b3255ce",
        },
    },
    "projects": {
        "org.rvcrypto.graal": {
            "subDir": "src",
            "sourceDirs": ["src"],
            "dependencies": ["GRAAL_COMPILER", "GRAAL_COLLECTIONS", "GRAAL_WORD", "TRUFFLE_COMPILER"],
            "requires": ["java.se", "jdk.internal.vm.ci", "jdk.management", "jdk.unsupported"],
            "requiresConcealed": {
                "java.base": ["jdk.internal.access", "jdk.internal.misc", "jdk.internal.module"],
                "jdk.internal.vm.ci": [
                    "jdk.vm.ci.code",
                    "jdk.vm.ci.code.site",
                    "jdk.vm.ci.common",
                    "jdk.vm.ci.hotspot",
                    "jdk.vm.ci.hotspot.riscv64",
                    "jdk.vm.ci.meta",
                    "jdk.vm.ci.riscv64",
                    "jdk.vm.ci.runtime",
                ],
            },
            "javaCompliance": "25",
        },
        "org.rvcrypto.graal.test": {
            "subDir": "src",
            "sourceDirs": ["src"],
            "dependencies": ["org.rvcrypto.graal", "mx:JUNIT", "BOUNCY_CASTLE"],
            "requires": ["java.se", "jdk.internal.vm.ci", "jdk.management", "jdk.unsupported"],
            "requiresConcealed": {
                "java.base": ["jdk.internal.access", "jdk.internal.misc", "jdk.internal.module"],
                "jdk.internal.vm.ci": [
                    "jdk.vm.ci.code",
                    "jdk.vm.ci.code.site",
                    "jdk.vm.ci.common",
                    "jdk.vm.ci.hotspot",
                    "jdk.vm.ci.hotspot.riscv64",
                    "jdk.vm.ci.meta",
                    "jdk.vm.ci.riscv64",
                    "jdk.vm.ci.runtime",
                ],
            },
            "javaCompliance": "25",
            "testProject": True,
        },
    },
    "distributions": {
        "RVCRYPTO": {
            "subDir": "src",
            "dependencies": ["org.rvcrypto.graal"],
            "exclude": ["GRAAL_COMPILER", "GRAAL_COLLECTIONS", "GRAAL_WORD", "TRUFFLE_COMPILER"],
            "manifestEntries": {
                "Automatic-Module-Name": "org.rvcrypto.graal",
                "Premain-Class": "org.rvcrypto.graal.agent.Agent",
            },
            "maven": False,
        },
        "RVCRYPTO_TEST": {
            "subDir": "src",
            "dependencies": ["org.rvcrypto.graal.test"],
            "distDependencies": ["RVCRYPTO"],
            "exclude": ["mx:JUNIT", "BOUNCY_CASTLE"],
            "testDistribution": True,
            "unittestConfig": "rvcrypto",
            "maven": False,
        },
    },
}
