package io.paystream.api.http;

import io.paystream.core.idempotency.Answer;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class OpenApiController {
    private final Answer description;

    OpenApiController(ApiDescription api) {
        description = Answer.of(200, api.whole());
    }

    @GetMapping("/api/v2/openapi.json")
    Answer description() {
        return description;
    }
}
