// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package example;

import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.runtime.Micronaut;
import io.micronaut.serde.annotation.Serdeable;

@Controller("/hello")
public class Greetings {
    @Serdeable
    public record Greeting(String hello, String arch) {
    }

    public static void main(String[] arguments) {
        Micronaut.run(Greetings.class, arguments);
    }

    @Get("/{name}")
    public Greeting greet(String name) {
        return new Greeting(name, System.getProperty("os.arch"));
    }
}
