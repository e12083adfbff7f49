// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.util.ArrayList;
import java.util.List;

/** Filters, maps and sums a list of three kinds of shape. */
final class Streams implements Runnable {
    private interface Shape {
        int area();
    }

    private record Square(int side) implements Shape {
        @Override
        public int area() {
            return side * side;
        }
    }

    private record Rectangle(int width, int height) implements Shape {
        @Override
        public int area() {
            return width * height;
        }
    }

    private record Triangle(int base, int height) implements Shape {
        @Override
        public int area() {
            return base * height / 2;
        }
    }

    private final List<Shape> shapes = new ArrayList<>();
    private long expected;

    Streams() {
        for (int i = 0; i < 600; i++) {
            shapes.addAll(List.of(new Square(i % 30), new Rectangle(i % 20, i % 17), new Triangle(i % 40, i % 23)));
        }
        for (Shape shape : shapes) {
            expected += shape.area() > 50 ? 3L * shape.area() : 0;
        }
    }

    @Override
    public void run() {
        Driver.check(expected, shapes.stream().filter(shape -> shape.area() > 50).map(Shape::area).mapToLong(area -> 3L * area).sum());
    }
}
