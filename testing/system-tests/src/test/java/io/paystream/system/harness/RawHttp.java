package io.paystream.system.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends what no HTTP client would. The answers are checked against the contract like all others. */
public final class RawHttp {
    private static final int TIMEOUT_MS = 30_000;

    public record Answer(int status, JsonNode json) {
        public String code() {
            return json.path("code").asString();
        }
    }

    private final int port;
    private final Contract contract;

    RawHttp(int port, Contract contract) {
        this.port = port;
        this.contract = contract;
    }

    /** Adds only {@code Host} and {@code Connection} to the header lines. Each character is sent as one byte. */
    public Answer send(String method, String target, List<String> headerLines, String body) {
        var request =
                new StringBuilder(method + " " + target + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n");
        headerLines.forEach(line -> request.append(line).append("\r\n"));
        String[] headAndBody = exchange(request + "\r\n" + body).split("\r\n\r\n", 2);

        List<String> head = headAndBody[0].lines().toList();
        int status =
                Integer.parseInt(head.get(0).substring("HTTP/1.1 ".length()).substring(0, 3));
        Map<String, List<String>> headers = head.stream()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .collect(Collectors.groupingBy(
                        header -> header[0], Collectors.mapping(header -> header[1], Collectors.toList())));
        contract.checkResponse(
                method,
                target.replaceFirst("\\?.*", ""),
                status,
                HttpHeaders.of(headers, (_, _) -> true),
                headAndBody[1]);
        return new Answer(status, JsonMapper.shared().readTree(headAndBody[1]));
    }

    private String exchange(String request) {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(TIMEOUT_MS);
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
