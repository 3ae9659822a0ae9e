package io.paystream.bench;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/**
 * The gateway to measure. It must be on this machine, to reach the webhook receiver, and should be a throw-away one:
 * the benchmark leaves merchants, very many orders and made-up ledger entries behind.
 *
 * @param baseUrl plain HTTP, without {@code /api/v2}
 * @param jdbcUrl the gateway's Postgres, for the scenarios that seed or measure it
 */
public record Target(
        URI baseUrl, String adminKey, String fakeSecret, String jdbcUrl, String dbUser, String dbPassword) {
    public Target {
        if (!"http".equals(baseUrl.getScheme()) || baseUrl.getHost() == null) {
            throw new IllegalArgumentException("The base URL must look like http://localhost:8080");
        }
        if (adminKey.isBlank() || fakeSecret.isBlank()) {
            throw new IllegalArgumentException("The admin key and the fake channel's secret are both needed");
        }
    }

    /** For seeding and looking, where one statement can take minutes. */
    Connection connect() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("user", dbUser);
        settings.setProperty("password", dbPassword);
        settings.setProperty("socketTimeout", "600");
        return DriverManager.getConnection(jdbcUrl, settings);
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "Target[" + baseUrl + "]";
    }
}
