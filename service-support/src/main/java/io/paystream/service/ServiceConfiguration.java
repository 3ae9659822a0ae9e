package io.paystream.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.core.env.Environment;

/** What every service has. */
@Configuration(proxyBeanMethods = false)
@Import({ManagementServer.class, TelemetryConfiguration.class})
class ServiceConfiguration {
    private static final String SESSION_OPTIONS = String.join(
            " ",
            // A plan cached while a table was young would go on scanning it after it has grown.
            "-c plan_cache_mode=force_custom_plan",
            "-c random_page_cost=1.1",
            // Compiling a short statement takes longer than running it.
            "-c jit=off",
            // A frozen process must not hold orders locked for ever.
            "-c idle_in_transaction_session_timeout=30s",
            // The socket timeout alone would leave an abandoned statement running.
            "-c statement_timeout=28s");

    // An answer means durable, even on a server that was tuned otherwise; stricter settings stand. The relay can
    // connect before there is a schema.
    private static final String FIRST_STATEMENT = """
            do $$ begin
              perform set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off';
              if to_regproc('notice_restart') is not null then perform notice_restart(); end if;
            end $$""";

    @Bean
    HikariDataSource dataSource(Environment settings) {
        String service = settings.getRequiredProperty("spring.application.name");
        var pool = new HikariDataSource();
        pool.setPoolName(service);
        pool.setJdbcUrl(jdbcUrl(settings));
        pool.setUsername(settings.getRequiredProperty("paystream.database.user"));
        pool.setPassword(settings.getRequiredProperty("paystream.database.password"));
        pool.setMaximumPoolSize(settings.getRequiredProperty("paystream.database.pool-size", Integer.class));
        pool.setMinimumIdle(2);
        // An outage is answered quickly, not waited out.
        pool.setConnectionTimeout(3_000);
        pool.setValidationTimeout(1_000);
        pool.setConnectionInitSql(FIRST_STATEMENT);
        pool.addDataSourceProperty("socketTimeout", "30");
        pool.addDataSourceProperty("ApplicationName", "paystream " + service);
        pool.addDataSourceProperty("options", SESSION_OPTIONS);
        // The detail of a constraint error quotes the row.
        pool.addDataSourceProperty("logServerErrorDetail", "false");
        return pool;
    }

    /** Spring would wait ten seconds for requests in flight, which one call to a channel can use up. */
    @Bean
    DefaultLifecycleProcessor lifecycleProcessor() {
        var processor = new DefaultLifecycleProcessor();
        processor.setTimeoutPerShutdownPhase(Duration.ofSeconds(30).toMillis());
        return processor;
    }

    @Bean
    HealthCheck databaseHealth(DataSource dataSource) {
        return () -> {
            try (Connection connection = dataSource.getConnection()) {
                return connection.isValid(2);
            } catch (SQLException _) {
                return false;
            }
        };
    }

    /** All that says where and how safely to connect is in the URL, which the migrations use too. */
    private static String jdbcUrl(Environment settings) {
        String port = settings.getRequiredProperty("paystream.database.port");
        String hosts = Arrays.stream(settings.getRequiredProperty("paystream.database.host", String[].class))
                .map(host -> host.matches(".*:[0-9]+") ? host : host + ":" + port)
                .collect(Collectors.joining(","));
        String rootCertificate = settings.getRequiredProperty("paystream.database.ssl-root-cert");
        return "jdbc:postgresql://" + hosts + "/" + settings.getRequiredProperty("paystream.database.name")
                + "?targetServerType=primary&hostRecheckSeconds=1&connectTimeout=3&sslmode="
                + URLEncoder.encode(settings.getRequiredProperty("paystream.database.ssl-mode"), UTF_8)
                + (rootCertificate.isEmpty() ? "" : "&sslrootcert=" + URLEncoder.encode(rootCertificate, UTF_8));
    }
}
