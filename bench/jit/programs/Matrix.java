// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
/** Multiplies two square matrices of doubles. */
final class Matrix implements Runnable {
    private static final int SIZE = 32;

    private final double[][] left = new double[SIZE][SIZE];
    private final double[][] right = new double[SIZE][SIZE];
    private long expectedSum;

    Matrix() {
        for (int i = 0; i < SIZE; i++) {
            for (int j = 0; j < SIZE; j++) {
                left[i][j] = i + 2 * j;
                right[i][j] = 3 * i - j;
            }
        }
        // The product's entries add up to the dot product of the left's column sums and the right's row sums.
        long triangle = SIZE * (SIZE - 1) / 2;
        for (int k = 0; k < SIZE; k++) {
            expectedSum += (triangle + 2 * k * SIZE) * (3 * k * SIZE - triangle);
        }
    }

    @Override
    public void run() {
        double sum = 0;
        for (double[] row : multiply(left, right)) {
            for (double entry : row) {
                sum += entry;
            }
        }
        Driver.check(expectedSum, (long) sum);
    }

    private static double[][] multiply(double[][] a, double[][] b) {
        int n = a.length;
        double[][] product = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += a[i][k] * b[k][j];
                }
                product[i][j] = sum;
            }
        }
        return product;
    }
}
