package io.paystream.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paystream.api.ApiService;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every other test leans on this judge, so it must be seen to convict. */
class ContractTest {
    private static final String PRODUCT = """
            {"sku": "tea", "subject": "Tea", "amount_minor": 1, "currency": "USD", "biz_code": null}""";
    private static final HttpHeaders JSON =
            HttpHeaders.of(Map.of("Content-Type", List.of("application/json")), (_, _) -> true);

    private static Contract contract;

    @BeforeAll
    static void readContract() throws IOException {
        try (InputStream document = ApiService.class.getResourceAsStream("/openapi.json")) {
            contract = new Contract(new String(document.readAllBytes(), UTF_8));
        }
    }

    @BeforeEach
    void documentedResponsePasses() {
        contract.checkResponse("GET", "/api/v2/products/tea", 200, JSON, PRODUCT);
    }

    @Test
    void undocumentedPathFails() {
        assertFails("/api/v2/wares/tea", 200, PRODUCT, "Undocumented call");
    }

    @Test
    void undocumentedStatusFails() {
        assertFails("/api/v2/products/tea", 500, PRODUCT, "Undocumented status");
    }

    @Test
    void undocumentedFieldFailsAtAnyDepth() {
        String extended = PRODUCT.replace("{", "{\"colour\": 1, ");

        assertFails("/api/v2/products/tea", 200, extended, "property 'colour'");
        assertFails(
                "/api/v2/products", 200, "{\"next_cursor\": null, \"data\": [" + extended + "]}", "property 'colour'");
    }

    @Test
    void wrongTypeFails() {
        assertFails("/api/v2/products/tea", 200, PRODUCT.replace("1", "\"1\""), "integer expected");
    }

    @Test
    void csvIsJudgedByItsHeaderLine() {
        var csv = new Contract("""
                {"paths": {"/tea.csv": {"get": {"responses": {"200": {
                  "content": {"text/csv": {"schema": {"type": "string", "pattern": "^name,price"}}}}}}}}}""");
        HttpHeaders headers =
                HttpHeaders.of(Map.of("Content-Type", List.of("text/csv; charset=utf-8")), (_, _) -> true);

        csv.checkResponse("GET", "/api/v2/tea.csv", 200, headers, "name,price\r\nOolong,8.20\r\n");

        assertThatThrownBy(() -> csv.checkResponse("GET", "/api/v2/tea.csv", 200, headers, "price,name\r\n"))
                .hasMessageContaining("Not as documented");
    }

    private static void assertFails(String path, int status, String body, String reason) {
        assertThatThrownBy(() -> contract.checkResponse("GET", path, status, JSON, body))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(reason);
    }
}
