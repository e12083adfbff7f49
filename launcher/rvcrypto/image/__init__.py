# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""`rvcrypto native-image`: the driver that Maven Central does not ship, in front of SubstrateVM's builder."""
