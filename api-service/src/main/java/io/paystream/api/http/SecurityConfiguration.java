package io.paystream.api.http;

import io.paystream.core.access.Keys;
import io.paystream.core.common.Refusal;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.ExceptionTranslationFilter;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.firewall.RequestRejectedHandler;

/** Who may call what. Any path that is not named needs an app's key. */
@Configuration(proxyBeanMethods = false)
@EnableWebSecurity
class SecurityConfiguration {

    @Bean
    SecurityFilterChain api(HttpSecurity http, Keys keys, Problems problems) {
        return http.authorizeHttpRequests(paths -> paths
                        // Channels prove themselves by signature.
                        .requestMatchers("/api/v2/callback/**", "/api/v2/fake/*", "/api/v2/openapi.json")
                        .permitAll()
                        .requestMatchers("/api/v2/admin/**")
                        .hasAuthority(KeyFilter.ADMIN)
                        .anyRequest()
                        .hasAuthority(KeyFilter.APP))
                .addFilterBefore(new KeyFilter(keys, problems), ExceptionTranslationFilter.class)
                .addFilterAfter(new Admission(problems), AuthorizationFilter.class)
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, _) -> problems.answer(request, response, noKey()))
                        .accessDeniedHandler((request, response, _) -> problems.answer(request, response, wrongKey())))
                // There are no cookies, sessions or pages here for these to protect.
                .csrf(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .securityContext(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .servletApi(AbstractHttpConfigurer::disable)
                .headers(AbstractHttpConfigurer::disable)
                .anonymous(AbstractHttpConfigurer::disable)
                .build();
    }

    @Bean
    RequestRejectedHandler rejectedRequests(Problems problems) {
        return problems::answer;
    }

    private static Refusal noKey() {
        return new Refusal(401, "unauthorized", null, "Send a valid key as Authorization: Bearer KEY");
    }

    private static Refusal wrongKey() {
        return new Refusal(403, "forbidden", null, "Calls under /admin take an admin key, and all others an app's key");
    }
}
