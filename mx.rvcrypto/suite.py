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
            "dependencies": ["GRAAL_COLLECTIONS", "GRAAL_WORD", "TRUFFLE_COMPILER"],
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
        "SVM": {
            "maven": {"groupId": "org.graalvm.nativeimage", "artifactId": "svm", "version": "25.0.4"},
            "digest": "sha256:39187df94c72f6e6634daad9fc007ca3d918992dafb1f34da0dcdfb3b1db0437",
            "dependencies": [
                "SVM_BASE",
                "SVM_CAPNPROTO",
                "SVM_CONFIGURE",
                "SVM_ESPRESSO",
                "SVM_OBJECTFILE",
                "SVM_POINTSTO",
                "SVM_API",
                "SVM_LIBGRAAL_API",
            ],
        },
        "SVM_BASE": {
            "maven": {"groupId": "org.graalvm.nativeimage", "artifactId": "native-image-base", "version": "25.0.4"},
            "digest": "sha256:6226b125fa9ec8eb8c3a08d6d532314375717a78c301a12e29ab4f1bb99d2ef5",
        },
        "SVM_CAPNPROTO": {
            "maven": {"groupId": "org.graalvm.nativeimage", "artifactId": "svm-capnproto-runtime", "version": "25.0.4"},
            "digest": "sha256:1db6b2a3135df3fd4a7ea4a60d29189b215f3c9b286632aac8c92839039936e3",
        },
        "SVM_CONFIGURE": {
            "maven": {"groupId": "org.graalvm.nativeimage", "artifactId": "svm-configure", "version": "25.0.4"},
            "digest": "sha256:85b8f048093efef184090679b8a0facf1e693481f861792efdba66662db4d1ef",
        },
        "SVM_ESPRESSO": {
            "maven": {"groupId": "org.graalvm.espresso", "artifactId": "espresso-svm", "version": "25.0.4"},
            "digest": "sha256:aea983181a205ebcf2da34faec633b95ea12547e78a573e0c5aa6a78cb566efb",
        },
        "SVM_OBJECTFILE": {
            "maven": {"groupId": "org.graalvm.nativeimage", "artifactId": "objectfile", "version": "25.0.4"},
            "digest": "sha256:0d61b2f513658944778cb079347b4357379854df11b9841ae0951e3a672e9da6",
        },
        "SVM_POINTSTO": {
            "maven": {"groupId": "org.graalvm.nativeimage", "artifactId": "pointsto", "version": "25.0.4"},
            "digest": "sha256:91e9db82266a39c07009b360c31530585a9a8334417495a5e241c1b61ea4bbf6",
        },
        "SVM_API": {
            "maven": {"groupId": "org.graalvm.sdk", "artifactId": "nativeimage", "version": "25.0.4"},
            "digest": "sha256:a42f260174e9a059ecfbbca2aa5b8243e80e84b9dc3f70096a5213aebbeac450",
        },
        "SVM_LIBGRAAL_API": {
            "maven": {"groupId": "org.graalvm.sdk", "artifactId": "nativeimage-libgraal", "version": "25.0.4"},
            "digest": "sha256:fa760372843d1bb56b0e2905d298afbee20acb52e02f5c8573d9a5a8553c712c",
        },
        "BOUNCY_CASTLE": {
            "maven": {"groupId": "org.bouncycastle", "artifactId": "bcprov-jdk18on", "version": "1.82"},
            "digest": "sha256:14cde2fdfaa8890480a8e5b67aceef0c90f96682c1e23c133bafdc9e0b3255ce",
        },
        "PICOCLI": {
            "maven": {"groupId": "info.picocli", "artifactId": "picocli", "version": "4.7.7"},
            "digest": "sha256:f86e30fffd10d2b13b8caa8d4b237a7ee61f2ffccf5b1941de718b765d235bf8",
        },
    },
    "projects": {
        "org.rvcrypto.graal": {
            "subDir": "src",
            "sourceDirs": ["src"],
            "dependencies": ["GRAAL_COMPILER"],
            "requires": ["java.se", "jdk.internal.vm.ci", "jdk.management", "jdk.unsupported"],
            "requiresConcealed": {
                "java.base": [
                    "jdk.internal.access",
                    "jdk.internal.loader",
                    "jdk.internal.misc",
                    "jdk.internal.module",
                    "sun.security.ec",
                    "sun.security.ec.ed",
                    "sun.security.ec.point",
                    "sun.security.provider",
                    "sun.security.util",
                    "sun.security.util.math",
                    "sun.security.util.math.intpoly",
                ],
                "jdk.internal.vm.ci": "*",
            },
            "javaCompliance": "25",
        },
        "org.rvcrypto.svm": {
            "subDir": "src",
            "sourceDirs": ["src"],
            "dependencies": ["org.rvcrypto.graal", "SVM"],
            "requires": ["java.se", "jdk.internal.vm.ci", "jdk.management", "jdk.unsupported"],
            "requiresConcealed": {
                "java.base": [
                    "jdk.internal.access",
                    "jdk.internal.loader",
                    "jdk.internal.misc",
                    "jdk.internal.module",
                    "sun.security.ec",
                    "sun.security.ec.ed",
                    "sun.security.ec.point",
                    "sun.security.provider",
                    "sun.security.util",
                    "sun.security.util.math",
                    "sun.security.util.math.intpoly",
                ],
                "jdk.internal.vm.ci": "*",
            },
            "javaCompliance": "25",
        },
        "org.rvcrypto.graal.test": {
            "subDir": "src",
            "sourceDirs": ["src"],
            "dependencies": ["org.rvcrypto.graal", "mx:JUNIT", "BOUNCY_CASTLE", "PICOCLI"],
            # The tests build an image, and do not link against its back end.
            "buildDependencies": ["RVCRYPTO_SVM"],
            "requires": ["java.se", "jdk.httpserver", "jdk.internal.vm.ci", "jdk.jfr", "jdk.management", "jdk.net", "jdk.unsupported"],
            "requiresConcealed": {
                "java.base": [
                    "jdk.internal.access",
                    "jdk.internal.loader",
                    "jdk.internal.misc",
                    "jdk.internal.module",
                    "sun.security.ec",
                    "sun.security.ec.ed",
                    "sun.security.ec.point",
                    "sun.security.provider",
                    "sun.security.util",
                    "sun.security.util.math",
                    "sun.security.util.math.intpoly",
                ],
                "jdk.internal.vm.ci": "*",
            },
            "javaCompliance": "25",
            "testProject": True,
        },
    },
    "distributions": {
        "RVCRYPTO": {
            "subDir": "src",
            "dependencies": ["org.rvcrypto.graal"],
            "exclude": ["GRAAL_COMPILER"],
            "manifestEntries": {
                "Automatic-Module-Name": "org.rvcrypto.graal",
            },
            "maven": False,
        },
        "RVCRYPTO_SVM": {
            "subDir": "src",
            "dependencies": ["org.rvcrypto.svm"],
            "distDependencies": ["RVCRYPTO"],
            "exclude": ["SVM"],
            "maven": False,
        },
        "RVCRYPTO_TEST": {
            "subDir": "src",
            "dependencies": ["org.rvcrypto.graal.test"],
            "distDependencies": ["RVCRYPTO"],
            "exclude": ["mx:JUNIT", "BOUNCY_CASTLE", "PICOCLI"],
            "testDistribution": True,
            "unittestConfig": "rvcrypto",
            "maven": False,
        },
    },
}
