package io.paystream.simulators.jd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.simulators.wire.SimulatorServer.Request;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Forms as a browser posts them, and pages that make it do so. */
final class Browser {
    private Browser() {}

    static Map<String, String> form(Request request) {
        return Arrays.stream(request.text().split("&", -1))
                .map(pair -> pair.split("=", 2))
                .filter(halves -> halves.length == 2)
                .collect(Collectors.toMap(
                        halves -> halves[0], halves -> URLDecoder.decode(halves[1], UTF_8), (first, _) -> first));
    }

    static Response page(String heading, String action, Map<String, String> fields, String button) {
        String inputs = fields.entrySet().stream()
                .map(field -> "<input type=\"hidden\" name=\"%s\" value=\"%s\">"
                        .formatted(escape(field.getKey()), escape(field.getValue())))
                .collect(Collectors.joining());
        return Response.of(200, "text/html; charset=utf-8", """
                <!doctype html><meta charset="utf-8"><title>JD Pay simulator</title>
                <h1>%s</h1><form method="post" action="%s">%s<button>%s</button></form>
                """.formatted(heading, escape(action), inputs, button));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
}
