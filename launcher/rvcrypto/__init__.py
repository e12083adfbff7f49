# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The launcher behind bin/rvcrypto and the mx commands. It uses the standard library only."""
