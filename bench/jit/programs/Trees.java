// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
/** Allocates full binary trees and counts their nodes. */
final class Trees implements Runnable {
    private record Node(Node left, Node right) {
        int count() {
            return left == null ? 1 : 1 + left.count() + right.count();
        }
    }

    @Override
    public void run() {
        for (int depth = 4; depth <= 10; depth++) {
            Driver.check((2 << depth) - 1, build(depth).count());
        }
    }

    private static Node build(int depth) {
        return depth == 0 ? new Node(null, null) : new Node(build(depth - 1), build(depth - 1));
    }
}
