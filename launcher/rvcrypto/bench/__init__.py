# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The bench and speed commands. docs/measuring.md has their method."""
