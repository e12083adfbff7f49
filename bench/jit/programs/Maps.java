// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.util.HashMap;
import java.util.Map;

/** Fills a growing HashMap, and looks up keys of which half are absent. */
final class Maps implements Runnable {
    private static final int SIZE = 700;
    private static final int STRIDE = 7919;

    @Override
    public void run() {
        Map<Integer, Integer> map = new HashMap<>();
        for (int i = 0; i < SIZE; i++) {
            map.put(i * STRIDE, i);
        }
        long sum = 0;
        for (int i = 0; i < 2 * SIZE; i++) {
            Integer value = map.get(i * STRIDE);
            if (value != null) {
                sum += value;
            }
        }
        Driver.check(SIZE * (SIZE - 1) / 2, sum);
    }
}
