package io.paystream.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.net.http.HttpHeaders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The served OpenAPI document, as a judge of what the gateway sends. */
public final class Contract {
    private static final String ROOT = "/api/v2";
    private static final String LOCATION = "urn:paystream:openapi";
    private static final String PROBLEM = "/components/schemas/Problem";
    private static final String WEBHOOK = "/webhooks/event/post";

    /** A documented call, such as {@code GET /orders/{order_no}}. */
    public record Route(String method, String path) {
        public String with(String parameter) {
            return path.replaceAll("\\{\\w+}", parameter);
        }

        String pointer() {
            return "/paths/" + escaped(path) + "/" + method.toLowerCase(Locale.ROOT);
        }

        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    private final JsonNode document;
    private final SchemaRegistry registry;
    private final Map<Route, Pattern> routes = new LinkedHashMap<>();
    private final Map<String, Schema> schemas = new HashMap<>();

    Contract(String json) {
        document = JsonMapper.shared().readTree(json);
        JsonNode closed = document.deepCopy();
        forbidUndocumentedFields(closed);
        registry = SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_2020_12,
                builder -> builder.schemas(Map.of(LOCATION, closed.toString()))
                        .schemaRegistryConfig(SchemaRegistryConfig.builder()
                                .formatAssertionsEnabled(true)
                                .build()));
        document.get("paths")
                .forEachEntry((path, item) -> item.propertyNames().forEach(method -> {
                    var route = new Route(method.toUpperCase(Locale.ROOT), path);
                    routes.put(route, Pattern.compile(route.method() + " " + ROOT + route.with("[^/]+")));
                }));
    }

    public List<Route> routes() {
        return List.copyOf(routes.keySet());
    }

    public JsonNode document() {
        return document;
    }

    public JsonNode operation(Route route) {
        return document.at(route.pointer());
    }

    /** Follows a {@code $ref}, if the node is one. */
    public JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? document.at(node.get("$ref").asString().substring(1)) : node;
    }

    void checkResponse(String method, String rawPath, int status, HttpHeaders headers, String body) {
        String call = method + " " + rawPath;
        String what = call + " answered " + status + " " + body;
        Optional<Route> route = routes.keySet().stream()
                .filter(known -> routes.get(known).matcher(call).matches())
                .findFirst();
        String mediaType = headers.firstValue("Content-Type").orElse("").replaceFirst(";.*", "");
        if (route.isEmpty()) {
            assertThat(status).as("Undocumented call: %s", what).isIn(400, 401, 403, 404, 405);
            assertThat(mediaType).as("%s", what).isEqualTo("application/problem+json");
            check(PROBLEM, body, what);
            return;
        }
        String pointer = route.get().pointer() + "/responses/" + status;
        assertThat(document.at(pointer).isObject())
                .as("Undocumented status: %s", what)
                .isTrue();
        if (document.at(pointer).has("$ref")) {
            pointer = document.at(pointer + "/$ref").asString().substring(1);
        }
        for (String name : document.at(pointer + "/headers").propertyNames()) {
            checkHeader(pointer + "/headers/" + name, name, headers, what);
        }
        if (document.at(pointer).has("content")) {
            assertThat(document.at(pointer + "/content").propertyNames())
                    .as("%s", what)
                    .contains(mediaType);
            String json =
                    mediaType.endsWith("json") ? body : JsonMapper.shared().writeValueAsString(body);
            check(pointer + "/content/" + escaped(mediaType) + "/schema", json, what);
        } else {
            assertThat(body).as("%s", what).isEmpty();
        }
    }

    void checkWebhook(HttpHeaders headers, String body) {
        JsonNode parameters = document.at(WEBHOOK + "/parameters");
        for (int i = 0; i < parameters.size(); i++) {
            checkHeader(
                    WEBHOOK + "/parameters/" + i, parameters.get(i).get("name").asString(), headers, body);
        }
        check(WEBHOOK + "/requestBody/content/application~1json/schema", body, body);
    }

    private void checkHeader(String pointer, String name, HttpHeaders headers, String what) {
        Optional<String> value = headers.firstValue(name);
        if (document.at(pointer + "/required").asBoolean(false)) {
            assertThat(value).as("%s of %s", name, what).isPresent();
        }
        value.ifPresent(text -> check(pointer + "/schema", JsonMapper.shared().writeValueAsString(text), what));
    }

    private void check(String pointer, String json, String what) {
        assertThat(schemaAt(pointer).validate(JsonMapper.shared().readTree(json)))
                .as("Not as documented: %s", what)
                .isEmpty();
    }

    private synchronized Schema schemaAt(String pointer) {
        return schemas.computeIfAbsent(pointer, _ -> {
            Schema schema = registry.getSchema(SchemaLocation.of(LOCATION + "#" + pointer));
            schema.initializeValidators();
            return schema;
        });
    }

    /** The document leaves objects open, so that clients survive new fields. Here every place that holds one is closed. */
    private static void forbidUndocumentedFields(JsonNode node) {
        List<JsonNode> places = new ArrayList<>(List.of(node.path("schema"), node.path("items")));
        places.addAll(node.path("properties").values());
        for (JsonNode place : places) {
            if (place instanceof ObjectNode schema) {
                schema.put("unevaluatedProperties", false);
            }
        }
        node.values().forEach(Contract::forbidUndocumentedFields);
    }

    private static String escaped(String name) {
        return name.replace("/", "~1");
    }
}
