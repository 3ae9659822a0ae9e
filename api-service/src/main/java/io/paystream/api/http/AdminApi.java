package io.paystream.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.core.access.Caller;
import io.paystream.core.access.Role;
import io.paystream.core.idempotency.Answer;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerExecutionChain;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.ServletRequestPathUtils;

/**
 * The REST API under {@code /admin}, called in process. A call goes through the same dispatcher as one from the network,
 * so it meets the same role check, scoping, idempotency, approvals and audit log.
 */
@Component
public final class AdminApi {
    static final String ROOT = "/api/v2/admin";

    /**
     * One call.
     *
     * @param path what follows {@code /admin}, encoded
     * @param length of the body
     */
    public record Request(
            String method,
            String path,
            Map<String, List<String>> query,
            InputStream body,
            long length,
            @Nullable String idempotencyKey) {

        public static Request of(String method, String path, Map<String, List<String>> query) {
            return new Request(method, path, query, InputStream.nullInputStream(), 0, null);
        }

        public static Request withJson(String method, String path, String json, String idempotencyKey) {
            byte[] bytes = json.getBytes(UTF_8);
            return new Request(method, path, Map.of(), new ByteArrayInputStream(bytes), bytes.length, idempotencyKey);
        }
    }

    private final ObjectProvider<DispatcherServlet> dispatcher;
    private final ObjectProvider<RequestMappingHandlerMapping> routes;
    private final Map<String, Boolean> allowed = new ConcurrentHashMap<>();

    AdminApi(ObjectProvider<DispatcherServlet> dispatcher, ObjectProvider<RequestMappingHandlerMapping> routes) {
        this.dispatcher = dispatcher;
        this.routes = routes;
    }

    /** Makes the call within the page's request, whose response it leaves alone. */
    public Answer call(Caller.Operator operator, Request call, HttpServletRequest page, HttpServletResponse response) {
        return dispatch(operator, new InnerRequest(page, call), new InnerResponse(response, false));
    }

    /** The same, except that a successful answer is streamed as the page's own. */
    public Answer download(
            Caller.Operator operator, Request call, HttpServletRequest page, HttpServletResponse response) {
        return dispatch(operator, new InnerRequest(page, call), new InnerResponse(response, true));
    }

    /** Whether the role would be let in, for a path as the code names it, such as {@code /payouts/{id}/resolve}. */
    public boolean allows(Role role, String method, String template, HttpServletRequest page) {
        return allowed.computeIfAbsent(role + method + template, _ -> {
            var request = new InnerRequest(page, Request.of(method, template.replaceAll("\\{\\w+}", "any"), Map.of()));
            ServletRequestPathUtils.parseAndCache(request);
            try {
                HandlerExecutionChain chain =
                        Objects.requireNonNull(routes.getObject().getHandler(request));
                return RoleCheck.allows(role, method, (HandlerMethod) chain.getHandler());
            } catch (Exception e) {
                throw new IllegalArgumentException("The API has no call " + method + " " + template, e);
            }
        });
    }

    private Answer dispatch(Caller.Operator operator, InnerRequest request, InnerResponse response) {
        SecurityContext outer = SecurityContextHolder.getContext();
        KeyFilter.signIn(operator);
        try {
            dispatcher.getObject().service(request, response);
            return response.answer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ServletException e) {
            throw new IllegalStateException(e);
        } finally {
            SecurityContextHolder.setContext(outer);
        }
    }
}
