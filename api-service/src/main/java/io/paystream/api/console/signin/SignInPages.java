package io.paystream.api.console.signin;

import io.paystream.api.admin.Passwords;
import io.paystream.api.console.ui.Templates;
import io.paystream.api.console.ui.Visit;
import io.paystream.core.access.Caller;
import io.paystream.core.common.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** The pages for those who are not signed in. */
@Component
public final class SignInPages {
    static final String SIGN_IN = "/console/sign-in";
    static final String WELCOME = "/console/welcome";
    public static final Set<String> PATHS = Set.of(SIGN_IN, WELCOME);
    private static final Pattern OWN_PAGE = Pattern.compile("/console/(test|live)/[\\w/%.?=&+:-]{1,500}");

    private final Templates templates;
    private final Passwords passwords;
    private final SignInSettings settings;
    private final Clock clock;

    SignInPages(Templates templates, Passwords passwords, SignInSettings settings, Clock clock) {
        this.templates = templates;
        this.passwords = passwords;
        this.settings = settings;
        this.clock = clock;
    }

    public void serve(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getRequestURI().equals(WELCOME)) {
            welcome(request, response);
        } else {
            signIn(request, response, 200, request.getParameter("ready") == null ? Map.of() : Map.of("ready", true));
        }
    }

    /** Sends a visitor to sign in, and afterwards on to the page that they wanted. */
    void ask(HttpServletRequest request, HttpServletResponse response) {
        String wanted =
                request.getRequestURI() + (request.getQueryString() == null ? "" : "?" + request.getQueryString());
        boolean resumable =
                request.getMethod().equals("GET") && OWN_PAGE.matcher(wanted).matches();
        Templates.redirect(response, SIGN_IN + Visit.query(resumable ? Map.of("next", wanted) : Map.of()));
    }

    void enter(HttpServletRequest request, HttpServletResponse response) {
        String next = parameter(request, "next");
        Templates.redirect(response, OWN_PAGE.matcher(next).matches() ? next : "/console");
    }

    void refuse(HttpServletRequest request, HttpServletResponse response, int status, String problem)
            throws IOException {
        signIn(request, response, status, Map.of("problem", "sign_in." + problem));
    }

    private void signIn(HttpServletRequest request, HttpServletResponse response, int status, Map<String, Object> given)
            throws IOException {
        Map<String, Object> model = new HashMap<>(given);
        model.put("name", parameter(request, "name"));
        model.put("next", parameter(request, "next"));
        settings.oidc().ifPresent(_ -> model.put("oidc", OidcSignIn.START));
        templates.write(request, response, status, "sign-in", model);
    }

    private void welcome(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String token = parameter(request, "token");
        Optional<Caller.Operator> owner = passwords.ownerOfLink(token, clock.instant());
        if (owner.isEmpty()) {
            refuse(request, response, 410, "link_spent");
            return;
        }
        Map<String, Object> model = new HashMap<>(Map.of("name", owner.get().name(), "token", token));
        if (request.getMethod().equals("POST")) {
            String password = parameter(request, "password");
            try {
                if (!password.equals(parameter(request, "again"))) {
                    model.put("problem", "welcome.differ");
                } else if (passwords.setByLink(token, password, clock.instant()).isPresent()) {
                    Templates.redirect(
                            response,
                            SIGN_IN
                                    + Visit.query(Map.of(
                                            "ready", "1", "name", owner.get().name())));
                    return;
                } else {
                    model.put("problem", "sign_in.link_spent");
                }
            } catch (Refusal _) {
                model.put("problem", "help.password");
            }
        }
        templates.write(request, response, model.containsKey("problem") ? 400 : 200, "sign-in", model);
    }

    private static String parameter(HttpServletRequest request, String name) {
        return Objects.requireNonNullElse(request.getParameter(name), "");
    }
}
