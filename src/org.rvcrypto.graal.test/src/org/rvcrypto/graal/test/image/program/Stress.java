// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Frames, reference maps, unwinding, safepoints and continuations, all under collection. Its output is the same on any JVM. */
public final class Stress {
    private static final Object LOCK = new Object();

    private static long guarded;
    private static volatile boolean over;

    private record Tree(Tree left, Tree right, long[] load) {
        static Tree of(int depth, Random random) {
            return depth == 0 ? null : new Tree(of(depth - 1, random), of(depth - 1, random), random.longs(random.nextInt(8)).toArray());
        }

        static long digest(Tree tree) {
            long digest = tree == null ? 1 : digest(tree.left) * 31 + digest(tree.right);
            for (int i = 0; tree != null && i < tree.load.length; i++) {
                digest = Long.rotateLeft(digest, 7) ^ tree.load[i];
            }
            return digest;
        }
    }

    private Stress() {
    }

    public static void main(String[] arguments) throws Exception {
        Thread collector = Thread.ofPlatform().daemon().start(Stress::collectUntilOver);
        System.out.println("trees " + churn(1, 300));
        System.out.println("exceptions " + exceptions(5000));
        System.out.println("stack overflows " + overflows());
        System.out.println("weak reference cleared " + weakReferenceIsCleared());
        try (ExecutorService platform = Executors.newFixedThreadPool(6)) {
            System.out.println("platform threads " + sum(platform, 12, seed -> () -> churn(seed, 20) + exceptions(200) + contend() + overflows()));
        }
        try (ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor()) {
            System.out.println("virtual threads " + sum(virtual, 500, seed -> () -> parkDeepDown(seed % 40, new Random(seed)) + contend()));
            System.out.println("virtual exceptions " + sum(virtual, 4, _ -> () -> exceptions(200) + overflows()));
            BlockingQueue<Tree> queue = new ArrayBlockingQueue<>(2);
            System.out.println("handed over " + sum(virtual, 400, seed -> () -> handOver(queue, seed)));
        }
        over = true;
        collector.join();
        System.out.println("guarded " + guarded);
        System.out.println("too large " + allocateTooMuch());
    }

    private static void collectUntilOver() {
        while (!over) {
            long start = System.nanoTime();
            System.gc();
            try {
                // Leaves most of the time to the others, however slow the machine is.
                Thread.sleep(5 + (System.nanoTime() - start) / 250_000);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private static long sum(ExecutorService threads, int tasks, IntFunction<Callable<Long>> task) throws Exception {
        long sum = 0;
        for (Future<Long> result : threads.invokeAll(IntStream.range(0, tasks).mapToObj(task).toList())) {
            sum += result.get();
        }
        return sum;
    }

    /** The array grows old, and keeps getting young trees. */
    private static long churn(int seed, int rounds) {
        Random random = new Random(seed);
        Tree[] forest = new Tree[32];
        long digest = 0;
        for (int round = 0; round < rounds; round++) {
            forest[random.nextInt(forest.length)] = Tree.of(4 + random.nextInt(6), random);
            digest = digest * 31 + Tree.digest(forest[random.nextInt(forest.length)]) + new byte[random.nextInt(300_000)].length;
        }
        return digest;
    }

    private static long exceptions(int rounds) {
        long digest = 0;
        for (int round = 0; round < rounds; round++) {
            List<Integer> unwound = new ArrayList<>();
            double live = round * 0.5;
            try {
                digest += failBelow(round % 11, round % 7, unwound);
            } catch (RuntimeException e) {
                digest = digest * 31 + e.getClass().getName().hashCode() + unwound.hashCode() + (long) live;
            }
        }
        return digest;
    }

    private static int failBelow(int depth, int kind, List<Integer> unwound) {
        try {
            Object[] strings = new String[1];
            return depth > 0 ? failBelow(depth - 1, kind, unwound) + 1 : switch (kind) {
                case 0 -> 1 / kind;
                case 1 -> strings[kind].hashCode();
                case 2 -> strings[0].hashCode();
                case 3 -> (Integer) (Object) unwound;
                case 4 -> (strings[0] = unwound).hashCode();
                case 5 -> Math.multiplyExact(Integer.MAX_VALUE, kind);
                default -> kind;
            };
        } finally {
            unwound.add(depth);
        }
    }

    private static long overflows() {
        long caught = 0;
        for (int round = 0; round < 3; round++) {
            try {
                caught -= descend(new int[] {round});
            } catch (StackOverflowError e) {
                caught++;
            }
        }
        return caught;
    }

    private static int descend(int[] live) {
        return descend(live) + live[0];
    }

    private static boolean weakReferenceIsCleared() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> reference = new WeakReference<>(new Object(), queue);
        return queue.remove() == reference && reference.get() == null;
    }

    private static long contend() {
        for (int i = 0; i < 100; i++) {
            synchronized (LOCK) {
                guarded++;
            }
        }
        return 0;
    }

    /** Each frame holds a reference, a long and a double while the thread is off its carrier. */
    private static long parkDeepDown(int depth, Random random) throws InterruptedException {
        Tree tree = Tree.of(2, random);
        long number = random.nextLong();
        double fraction = random.nextDouble();
        if (depth % 8 == 0) {
            Thread.sleep(1);
        }
        Thread.yield();
        return (depth == 0 ? 0 : parkDeepDown(depth - 1, random) * 31) + Tree.digest(tree) + number + Double.doubleToLongBits(fraction);
    }

    private static long handOver(BlockingQueue<Tree> queue, int seed) throws InterruptedException {
        if (seed % 2 == 0) {
            return Tree.digest(queue.take());
        }
        queue.put(Tree.of(4, new Random(seed)));
        return 0;
    }

    private static boolean allocateTooMuch() {
        try {
            return new long[Integer.MAX_VALUE - 16].length == 0;
        } catch (OutOfMemoryError e) {
            return true;
        }
    }
}
