package io.paystream.api.http;

import io.paystream.core.common.Json;
import java.io.IOException;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The OpenAPI document. The system tests check every response against it. */
@Component
public final class ApiDescription {
    // The first describes the apps' API and stands alone. The others add the operators' calls to it.
    private static final List<String> PARTS = List.of(
            "openapi.json",
            "openapi-admin.json",
            "openapi-money.json",
            "openapi-operations.json",
            "openapi-console.json",
            "openapi-channels.json",
            "openapi-mandates.json",
            "openapi-reconciliation.json");

    private final JsonNode whole;

    ApiDescription() throws IOException {
        JsonNode merged = Json.MAPPER.createObjectNode();
        for (String part : PARTS) {
            merged = Json.MAPPER
                    .readerForUpdating(merged)
                    .readValue(new ClassPathResource(part).getContentAsByteArray());
        }
        whole = merged;
    }

    JsonNode whole() {
        return whole;
    }

    /** The values that a parameter of this read can have. It is empty if any text will do. */
    public List<String> choices(Call read, String parameter) {
        return whole.path("paths")
                .path(read.route().replaceFirst("^/api/v2", ""))
                .path("get")
                .path("parameters")
                .valueStream()
                .map(this::resolved)
                .filter(each -> each.path("name").asString().equals(parameter))
                .flatMap(each -> resolved(each.path("schema")).path("enum").valueStream())
                .map(JsonNode::asString)
                .toList();
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? whole.at(node.path("$ref").asString().substring(1)) : node;
    }
}
