package io.paystream.api.http;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.ServletException;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class FormPostsTest {
    private static final int SENT = 100;

    private final FormPosts filter = new FormPosts();

    @Test
    void oneAddressGetsAThirdOfTheThreadsAndGivesThemBack() throws IOException, ServletException {
        assertThat(admitted("POST", "/console/sign-in", _ -> "192.0.2.1")).isEqualTo(32);
        assertThat(admitted("POST", "/console/sign-in", _ -> "192.0.2.1")).isEqualTo(32);
        assertThat(admitted("POST", "/console/sign-in", sender -> "192.0.2." + sender))
                .isEqualTo(96);
    }

    @Test
    void pagesAndTheApiAreNotCounted() throws IOException, ServletException {
        assertThat(admitted("GET", "/console/sign-in", _ -> "192.0.2.1")).isEqualTo(SENT);
        assertThat(admitted("POST", "/api/v2/orders", _ -> "192.0.2.1")).isEqualTo(SENT);
    }

    private int admitted(String method, String path, IntFunction<String> address) throws IOException, ServletException {
        var admitted = new AtomicInteger();
        send(method, path, address, admitted);
        return admitted.get();
    }

    /** Each request sends the next while it is being served, so all are in flight at once. */
    private void send(String method, String path, IntFunction<String> address, AtomicInteger admitted)
            throws IOException, ServletException {
        filter.doFilter(
                stub(
                        HttpServletRequest.class,
                        Map.of(
                                "getMethod",
                                method,
                                "getRequestURI",
                                path,
                                "getRemoteAddr",
                                address.apply(admitted.get()))),
                stub(HttpServletResponse.class, Map.of("getOutputStream", new Discarded())),
                (_, _) -> {
                    if (admitted.incrementAndGet() < SENT) {
                        send(method, path, address, admitted);
                    }
                });
    }

    private static <T> T stub(Class<T> type, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, _) -> answers.getOrDefault(method.getName(), "")));
    }

    private static final class Discarded extends ServletOutputStream {
        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setWriteListener(WriteListener listener) {}

        @Override
        public void write(int octet) {}
    }
}
