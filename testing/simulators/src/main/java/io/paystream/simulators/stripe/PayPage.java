package io.paystream.simulators.stripe;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.paystream.simulators.stripe.CheckoutSession.State;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;

/** The page at a session's URL. Its button pays, sends the events and goes on to the success URL. */
final class PayPage implements HttpHandler {
    static final String PATH = "/c/pay/";

    private final Sessions sessions;
    private final Payers payers;

    PayPage(Sessions sessions, Payers payers) {
        this.sessions = sessions;
        this.payers = payers;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Optional<CheckoutSession> session =
                    sessions.find(exchange.getRequestURI().getPath().substring(PATH.length()));
            if (session.isEmpty()) {
                show(exchange, 404, "<p>There is no such session.</p>");
            } else if (exchange.getRequestMethod().equals("POST")) {
                pay(exchange, session.get().id());
            } else {
                show(exchange, 200, describe(session.get()));
            }
        }
    }

    private void pay(HttpExchange exchange, String id) throws IOException {
        CheckoutSession paid;
        try {
            paid = payers.pressPay(id);
        } catch (IllegalStateException _) {
            show(exchange, 409, describe(sessions.get(id)));
            return;
        }
        exchange.getResponseHeaders().set("Location", paid.terms().successUrl().replace("{CHECKOUT_SESSION_ID}", id));
        exchange.sendResponseHeaders(303, -1);
    }

    private static String describe(CheckoutSession session) {
        CheckoutSession.Terms terms = session.terms();
        String action = session.state() == State.OPEN
                ? "<form method=\"post\"><button>Pay</button></form>"
                : "<p>This session is " + session.state().name().toLowerCase(Locale.ROOT) + ".</p>";
        return "<h2>" + terms.productName().replace("&", "&amp;").replace("<", "&lt;") + "</h2><p>" + terms.amount()
                + " in Stripe's smallest unit of " + terms.currency().toUpperCase(Locale.ROOT) + "</p>" + action;
    }

    private static void show(HttpExchange exchange, int status, String content) throws IOException {
        byte[] page = """
                <!doctype html>
                <html lang="en">
                <meta name="viewport" content="width=device-width">
                <title>Stripe simulator</title>
                <h1>Stripe simulator</h1>
                <p>No money moves here.</p>
                %s
                </html>
                """.formatted(content).getBytes(StandardCharsets.UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
        exchange.sendResponseHeaders(status, page.length);
        exchange.getResponseBody().write(page);
    }
}
