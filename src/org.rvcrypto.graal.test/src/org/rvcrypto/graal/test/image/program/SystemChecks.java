// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import jdk.internal.misc.Unsafe;
import jdk.net.ExtendedSocketOptions;

/** The JDK's native libraries on our libjvm. The current folder is a new one. */
public class SystemChecks {
    private static final byte[] TEXT = "grüße\n".repeat(1000).getBytes(UTF_8);

    public void theImageDescribesItsTargetAndNotItsBuilder() {
        assertEquals("riscv64", System.getProperty("os.arch"));
        assertFalse("rv64gc promises no fast misaligned access", Unsafe.getUnsafe().unalignedAccess());
    }

    public void files() throws IOException, InterruptedException {
        Path folder = Files.createDirectory(Path.of("données"));
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.write(folder.resolve("file"), TEXT);
            assertEquals(Path.of("file"), watcher.take().pollEvents().getFirst().context());
        }
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("file"));
        assertEquals("file", link.toFile().getCanonicalFile().getName());
        Files.setPosixFilePermissions(link, PosixFilePermissions.fromString("rw-r-----"));
        assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(link)));
        try (FileChannel channel = FileChannel.open(link, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            assertTrue(channel.lock().isValid());
            channel.map(FileChannel.MapMode.READ_WRITE, 0, 1).put((byte) 'G');
        }
        assertTrue(Files.readString(Files.copy(link, folder.resolve("copy"))).startsWith("Grüße"));
        try (Stream<Path> listed = Files.list(folder)) {
            assertEquals(List.of("copy", "file", "link"), listed.map(file -> file.getFileName().toString()).sorted().toList());
        }
        assertEquals("données/none (No such file or directory)",
                assertThrows(FileNotFoundException.class, () -> new FileInputStream("données/none")).getMessage());
    }

    public void zipFiles() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(Path.of("a.zip")))) {
            zip.putNextEntry(new ZipEntry("entry"));
            zip.write(TEXT);
        }
        try (ZipFile zip = new ZipFile("a.zip")) {
            assertTrue(zip.getEntry("entry").getCompressedSize() < TEXT.length / 10);
            assertArrayEquals(TEXT, zip.getInputStream(zip.getEntry("entry")).readAllBytes());
        }
    }

    public void sockets() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        assertTrue(InetAddress.getByName("localhost").isLoopbackAddress());
        assertTrue(NetworkInterface.getByInetAddress(loopback).isLoopback());
        try (ServerSocket server = new ServerSocket(0, 1, loopback); Socket client = new Socket(loopback, server.getLocalPort());
                Socket accepted = server.accept()) {
            assertEquals(Integer.valueOf(77), client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 77).getOption(ExtendedSocketOptions.TCP_KEEPIDLE));
            client.setSoTimeout(10);
            assertThrows(SocketTimeoutException.class, client.getInputStream()::read);
            // A virtual thread waits through epoll.
            FutureTask<byte[]> reader = new FutureTask<>(accepted.getInputStream()::readAllBytes);
            Thread.startVirtualThread(reader);
            client.getOutputStream().write(TEXT);
            client.shutdownOutput();
            assertArrayEquals(TEXT, reader.get());
        }
        try (DatagramSocket socket = new DatagramSocket(0, loopback)) {
            socket.send(new DatagramPacket(TEXT, 100, socket.getLocalSocketAddress()));
            DatagramPacket received = new DatagramPacket(new byte[200], 200);
            socket.receive(received);
            assertEquals(100, received.getLength());
        }
    }

    public void processes() throws IOException, InterruptedException {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", "read -r line; echo \"$line $WORD\"; exit 7");
        shell.environment().put("WORD", "there");
        Process process = shell.start();
        assertEquals(ProcessHandle.current(), process.toHandle().parent().orElseThrow());
        process.outputWriter().append("hello\n").close();
        assertEquals("hello there", process.inputReader().readLine());
        assertEquals(7, process.waitFor());
        assertThrows(IOException.class, new ProcessBuilder("./none")::start);
    }

    public void clocksAndProcessors() throws IOException {
        Instant written = Files.getLastModifiedTime(Files.createFile(Path.of("now"))).toInstant();
        assertTrue(Duration.between(written, Instant.now()).abs().toMinutes() < 5);
        assertTrue(Duration.between(written, Instant.ofEpochMilli(System.currentTimeMillis())).abs().toMinutes() < 5);
        while (ManagementFactory.getThreadMXBean().getCurrentThreadUserTime() == 0) {
            Thread.onSpinWait();
        }
        assertTrue(ManagementFactory.getThreadMXBean().getCurrentThreadUserTime() > 0);
        assertEquals(Integer.getInteger("rvcrypto.test.processors"), Integer.valueOf(Runtime.getRuntime().availableProcessors()));
    }
}
