// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Serves a folder over HTTPS on a free port of the loopback interface, for as long as the key store lies there. */
public final class FileServer {
    public static final String HOST = "127.0.0.1";
    public static final String KEY_STORE = "keys.p12";
    public static final String PASSWORD = "for the test";
    public static final String PORT = "port";

    private FileServer() {
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException, InterruptedException {
        Path folder = Path.of(arguments[0]);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(folder.resolve(KEY_STORE).toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLSv1.3");
        tls.init(keys.getKeyManagers(), null, null);

        HttpsServer server = HttpsServer.create(new InetSocketAddress(HOST, 0), 0, "/", SimpleFileServer.createFileHandler(folder));
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.start();
        Files.move(Files.writeString(folder.resolve("partial"), Integer.toString(server.getAddress().getPort())), folder.resolve(PORT));
        while (Files.exists(folder.resolve(KEY_STORE))) {
            Thread.sleep(100);
        }
        server.stop(0);
    }
}
