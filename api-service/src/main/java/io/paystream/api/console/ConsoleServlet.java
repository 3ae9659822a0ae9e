package io.paystream.api.console;

import io.paystream.api.console.signin.ConsoleSessions;
import io.paystream.api.console.signin.SignInPages;
import io.paystream.api.console.ui.Reply;
import io.paystream.api.console.ui.Route;
import io.paystream.api.console.ui.StaticFiles;
import io.paystream.api.console.ui.Templates;
import io.paystream.api.console.ui.Visit;
import io.paystream.core.access.Caller;
import io.paystream.core.common.FairShares;
import io.paystream.core.common.Refusal;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.server.PathContainer;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Serves everything under {@code /console}. It is apart from the API's servlet, which takes no forms and no sessions. */
final class ConsoleServlet extends HttpServlet {
    private static final Logger log = LoggerFactory.getLogger(ConsoleServlet.class);
    private static final String STATIC = "/console/static/";

    private record Mapping(PathPattern pattern, Route route) {}

    private final transient List<Mapping> mappings = Sitemap.routes().stream()
            .map(route -> new Mapping(
                    PathPatternParser.defaultInstance.parse("/console/{mode:test|live}" + route.path()), route))
            .toList();
    // Pages must leave the server's threads to payments and callbacks.
    private final transient FairShares threads = new FairShares(8, 32);
    private final transient Visit.Site site;
    private final transient Templates templates;
    private final transient StaticFiles files;
    private final transient SignInPages signIn;

    ConsoleServlet(Visit.Site site, Templates templates, StaticFiles files, SignInPages signIn) {
        this.site = site;
        this.templates = templates;
        this.files = files;
        this.signIn = signIn;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getRequestURI();
        if (path.startsWith(STATIC)) {
            files.serve(path.substring(STATIC.length()), response);
        } else if (SignInPages.PATHS.contains(path)) {
            signIn.serve(request, response);
        } else {
            serve(request, response, ConsoleSessions.operatorOf(request));
        }
    }

    private void serve(HttpServletRequest request, HttpServletResponse response, Caller.Operator operator)
            throws IOException {
        PathContainer path = PathContainer.parsePath(request.getRequestURI());
        for (Mapping mapping : mappings) {
            PathPattern.PathMatchInfo match = mapping.route().method().equals(request.getMethod())
                    ? mapping.pattern().matchAndExtract(path)
                    : null;
            if (match != null) {
                request.setAttribute(
                        HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE,
                        "/console/{mode}" + mapping.route().path());
                var visit = new Visit(site, request, response, operator, match.getUriVariables());
                write(visit, answer(visit, mapping.route().handler(), response), request, response);
                return;
            }
        }
        var visit = new Visit(
                site,
                request,
                response,
                operator,
                Map.of("mode", path.value().startsWith("/console/live") ? "live" : "test"));
        write(
                visit,
                answer(visit, path.value().matches("/console/?") ? Sitemap::start : ConsoleServlet::noPage, response),
                request,
                response);
    }

    private static Reply noPage(Visit visit) {
        throw Refusal.notFound("page");
    }

    private Reply answer(Visit visit, Function<Visit, Reply> handler, HttpServletResponse response) {
        if (threads.take(visit.operator().id(), 1) == 0) {
            return Reply.Screen.refusing(visit.words(), Refusal.overloaded());
        }
        try {
            return handler.apply(visit);
        } catch (Refusal refusal) {
            return Reply.Screen.refusing(visit.words(), refusal);
        } catch (RuntimeException e) {
            if (response.isCommitted()) {
                throw e; // Dropping the connection shows that the download is not whole.
            }
            log.error("A console page failed", e);
            return Reply.Screen.refusing(
                    visit.words(),
                    new Refusal(500, "internal_error", null, visit.words().get("problem.logged")));
        } finally {
            threads.giveBack(visit.operator().id(), 1);
        }
    }

    private void write(Visit visit, Reply reply, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        switch (reply) {
            case Reply.Redirect redirect -> Templates.redirect(response, redirect.location());
            case Reply.Screen screen -> {
                if (screen.refreshes()) {
                    response.setHeader("Refresh", "2");
                }
                templates.write(
                        request,
                        response,
                        screen.status(),
                        "page",
                        Map.of("screen", screen, "frame", Sitemap.frame(visit, request.getRequestURI())));
            }
            case Reply.Sent _ -> {}
        }
    }
}
