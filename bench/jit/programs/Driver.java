// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import org.rvcrypto.bench.HotSpotCommands;

/** Runs the programs as guest.py asks on standard input. It stays in the interpreter, but for the markers and the check. */
final class Driver {
    private static int marker;

    private Driver() {
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        HotSpotCommands commands = new HotSpotCommands();
        for (int i = 0; i < 20_000; i++) {
            markBegin();
            markEnd();
        }

        Runnable program = null;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] words = request.split(" ", 2);
            switch (words[0]) {
                case "load" -> program = (Runnable) Class.forName(words[1]).getDeclaredConstructor().newInstance();
                case "run" -> iterate(program, Integer.parseInt(words[1]));
                case "vm" -> System.out.write(commands.apply(words[1]).getBytes());
                default -> throw new IllegalArgumentException(request);
            }
            System.out.println("\n@@done");
        }
    }

    static void check(long expected, long actual) {
        if (expected != actual) {
            throw new AssertionError("expected " + expected + " but got " + actual);
        }
    }

    private static void iterate(Runnable program, int times) {
        for (int i = 0; i < times; i++) {
            markBegin();
            program.run();
            markEnd();
        }
    }

    /** Each marker compiles to a lui that qemu_log.py knows. */
    private static void markBegin() {
        marker = 0x7ec7a000;
    }

    private static void markEnd() {
        marker = 0x7ec7b000;
    }
}
