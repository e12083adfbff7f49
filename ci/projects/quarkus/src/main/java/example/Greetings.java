// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package example;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

@Path("/hello")
public class Greetings {
    public record Greeting(String hello, String arch) {
    }

    @GET
    @Path("/{name}")
    public Greeting greet(@PathParam("name") String name) {
        return new Greeting(name, System.getProperty("os.arch"));
    }
}
