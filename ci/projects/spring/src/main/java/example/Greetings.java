// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class Greetings {
    public record Greeting(String hello, String arch) {
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Greetings.class, arguments);
    }

    @GetMapping("/hello/{name}")
    public Greeting greet(@PathVariable String name) {
        return new Greeting(name, System.getProperty("os.arch"));
    }
}
