// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
/** Counts primes with the sieve of Eratosthenes. */
final class Sieve implements Runnable {
    @Override
    public void run() {
        Driver.check(2262, countPrimes(20_000));
    }

    private static int countPrimes(int limit) {
        boolean[] composite = new boolean[limit + 1];
        int count = 0;
        for (int i = 2; i <= limit; i++) {
            if (!composite[i]) {
                count++;
                for (int multiple = 2 * i; multiple <= limit; multiple += i) {
                    composite[multiple] = true;
                }
            }
        }
        return count;
    }
}
