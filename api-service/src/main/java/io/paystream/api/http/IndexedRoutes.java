package io.paystream.api.http;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Files each route under the part before its first variable. Spring would try every route on any path that has one. */
final class IndexedRoutes extends RequestMappingHandlerMapping {
    private final Set<String> stems = ConcurrentHashMap.newKeySet();

    @Override
    protected Set<String> getDirectPaths(RequestMappingInfo route) {
        Set<String> own = route.getPatternValues().stream()
                .map(pattern -> pattern.replaceFirst("/[^/]*[{*].*", "/"))
                .collect(Collectors.toSet());
        stems.addAll(own);
        return own;
    }

    /** The path only picks the routes to try first. They are matched against the request, and then all others are. */
    @Override
    protected @Nullable HandlerMethod lookupHandlerMethod(String path, HttpServletRequest request) throws Exception {
        String stem = stems.contains(path) ? path : "";
        for (int end = path.indexOf('/'), depth = 0;
                end >= 0 && depth < 8 && !stem.equals(path);
                end = path.indexOf('/', end + 1), depth++) {
            String start = path.substring(0, end + 1);
            stem = stems.contains(start) ? start : stem;
        }
        return super.lookupHandlerMethod(stem, request);
    }
}
