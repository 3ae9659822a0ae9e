package io.paystream.api.http;

import io.paystream.core.common.Refusal;
import io.paystream.core.idempotency.Answer;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** Tomcat refuses some requests by itself, out of the sight of {@link Problems}. They too get a problem, not a page. */
@Component
final class TomcatProblems implements WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> {
    @Override
    public void customize(ConfigurableTomcatWebServerFactory tomcat) {
        tomcat.addContextCustomizers(
                context -> context.getParent().getPipeline().addValve(new ProblemValve()));
    }

    private static final class ProblemValve extends ErrorReportValve {
        @Override
        protected void report(Request request, Response response, @Nullable Throwable failure) {
            if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
                return;
            }
            try {
                Responses.write(response, Answer.of(explain(request, response.getStatus(), failure)));
            } catch (IOException _) {
                // The caller has gone.
            }
        }
    }

    private static Refusal explain(Request request, int status, @Nullable Throwable failure) {
        if (failure instanceof IOException) {
            return Call.incompleteBody();
        }
        return switch (status) {
            case 404 -> Refusal.notFound("path");
            case 405 -> Problems.wrongMethod(request);
            case 500 -> Problems.internalError();
            case 503 -> new Refusal(503, "unavailable", null, "The server is not running. Send the same request again");
            // Also for Tomcat's 501 and 505, which a client would take for our fault and repeat.
            default ->
                new Refusal(
                        400,
                        "malformed_request",
                        null,
                        "The URL or a header is too long, is not valid HTTP, or holds a character that is not allowed there");
        };
    }
}
