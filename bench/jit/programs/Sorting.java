// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Sorts records by two keys. */
final class Sorting implements Runnable {
    private record Person(int age, String name, int rank) {
    }

    private static final Comparator<Person> ORDER = Comparator.comparingInt(Person::age).thenComparing(Person::name);

    private final List<Person> people = new ArrayList<>();

    Sorting() {
        for (int rank = 0; rank < 400; rank++) {
            people.add(new Person(rank / 8, "person" + (1000 + rank), rank));
        }
        Collections.shuffle(people, new Random(1));
    }

    @Override
    public void run() {
        List<Person> sorted = new ArrayList<>(people);
        sorted.sort(ORDER);
        for (int i = 0; i < sorted.size(); i++) {
            Driver.check(i, sorted.get(i).rank());
        }
    }
}
