package io.paystream.api.console.signin;

import io.paystream.api.admin.Passwords;
import io.paystream.api.console.ui.Templates;
import io.paystream.core.access.Logins;
import io.paystream.core.common.Refusal;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.util.Objects;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter;

/** The rules for everything under {@code /console}. An API key counts for nothing here, nor a session anywhere else. */
@Configuration(proxyBeanMethods = false)
class ConsoleSecurity {
    private static final String CONTENT_POLICY =
            "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final SignInSettings settings;
    private final ConsoleSessions sessions;
    private final SignInPages pages;

    ConsoleSecurity(SignInSettings settings, ConsoleSessions sessions, SignInPages pages) {
        this.settings = settings;
        this.sessions = sessions;
        this.pages = pages;
    }

    @Bean
    @Order(2)
    SecurityFilterChain console(HttpSecurity http, Passwords passwords, Logins logins, Clock clock) {
        settings.oidc().ifPresent(oidc -> new OidcSignIn(oidc, settings, logins, sessions, pages).addTo(http));
        return http.securityMatcher("/console/**")
                .authorizeHttpRequests(paths -> paths.requestMatchers(
                                SignInPages.SIGN_IN, SignInPages.WELCOME, "/console/static/*")
                        .permitAll()
                        .anyRequest()
                        .access((who, context) ->
                                new AuthorizationDecision(sessions.admits(who.get(), context.getRequest()))))
                .authenticationProvider(new ByPassword(passwords, sessions, clock))
                .formLogin(form -> form.loginPage(SignInPages.SIGN_IN)
                        .usernameParameter("name")
                        .authenticationDetailsSource(settings::addressOf)
                        .successHandler((request, response, _) -> pages.enter(request, response))
                        .failureHandler((request, response, failure) -> pages.refuse(
                                request,
                                response,
                                failure instanceof LockedException ? 429 : 401,
                                failure instanceof LockedException ? "throttled" : "wrong")))
                .logout(logout -> logout.logoutUrl("/console/sign-out")
                        .logoutSuccessHandler((_, response, _) -> Templates.redirect(response, SignInPages.SIGN_IN)))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, _) -> pages.ask(request, response))
                        .accessDeniedHandler((request, response, e) -> {
                            if (e instanceof CsrfException) {
                                pages.refuse(request, response, 403, "stale");
                            } else {
                                pages.ask(request, response);
                            }
                        }))
                .addFilterBefore(uploadsNeedASession(), CsrfFilter.class)
                .csrf(csrf -> csrf.csrfTokenRepository(csrfCookie()))
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        .referrerPolicy(
                                referrer -> referrer.policy(ReferrerPolicyHeaderWriter.ReferrerPolicy.SAME_ORIGIN)))
                .requestCache(AbstractHttpConfigurer::disable)
                .build();
    }

    /** In a cookie, so that showing the sign-in page stores nothing. */
    private CookieCsrfTokenRepository csrfCookie() {
        var tokens = new CookieCsrfTokenRepository();
        tokens.setCookieName(settings.cookieName("paystream_csrf"));
        tokens.setCookiePath(settings.cookiePath());
        tokens.setCookieCustomizer(
                cookie -> cookie.httpOnly(true).sameSite("Lax").secure(settings.isHttps()));
        return tokens;
    }

    /** Looking for the CSRF token would spool a stranger's upload to disk. */
    private Filter uploadsNeedASession() {
        return (request, response, chain) -> {
            String type =
                    Objects.requireNonNullElse(request.getContentType(), "").strip();
            if (type.regionMatches(true, 0, "multipart/", 0, 10)
                    && !sessions.admits(
                            SecurityContextHolder.getContext().getAuthentication(), (HttpServletRequest) request)) {
                Templates.redirect((HttpServletResponse) response, SignInPages.SIGN_IN);
            } else {
                chain.doFilter(request, response);
            }
        };
    }

    private record ByPassword(Passwords passwords, ConsoleSessions sessions, Clock clock)
            implements AuthenticationProvider {
        @Override
        public Authentication authenticate(Authentication given) {
            try {
                return passwords
                        .check(
                                given.getName(),
                                String.valueOf(given.getCredentials()),
                                String.valueOf(given.getDetails()),
                                clock.instant())
                        .map(sessions::begin)
                        .orElseThrow(() -> new BadCredentialsException("Wrong name or password"));

            } catch (Refusal tooMany) {
                throw new LockedException("Too many tries", tooMany);
            }
        }

        @Override
        public boolean supports(Class<?> type) {
            return type == UsernamePasswordAuthenticationToken.class;
        }
    }
}
