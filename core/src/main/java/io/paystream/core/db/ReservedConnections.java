package io.paystream.core.db;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.postgresql.PGConnection;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Gives the {@link PaymentPath} a pool of its own, so that no amount of slow reads can stop payments. Its sessions reuse
 * their plans, but only briefly: one made while a table was young would go on scanning it after it has grown.
 */
final class ReservedConnections extends DelegatingDataSource implements AutoCloseable {
    private static final int SIZE = 4;
    private static final Duration PLANS_LAST = Duration.ofSeconds(1);

    // It connects on first use.
    private final HikariDataSource reserved = new HikariDataSource();
    private final Cache<PGConnection, Boolean> withFreshPlans = Caffeine.newBuilder()
            .weakKeys()
            .expireAfterWrite(PLANS_LAST)
            .executor(Runnable::run)
            .build();

    ReservedConnections(HikariDataSource shared) {
        super(shared);
        reserved.setPoolName(shared.getPoolName() + " payments");
        reserved.setJdbcUrl(shared.getJdbcUrl());
        reserved.setUsername(shared.getUsername());
        reserved.setPassword(shared.getPassword());
        reserved.setDataSourceProperties(shared.getDataSourceProperties());
        reserved.addDataSourceProperty(
                "options",
                shared.getDataSourceProperties().getProperty("options", "") + " -c plan_cache_mode=force_generic_plan");
        reserved.setConnectionInitSql(shared.getConnectionInitSql());
        reserved.setConnectionTimeout(shared.getConnectionTimeout());
        reserved.setValidationTimeout(shared.getValidationTimeout());
        reserved.setMaximumPoolSize(SIZE);
        reserved.setMinimumIdle(1);
    }

    @Override
    public Connection getConnection() throws SQLException {
        if (!PaymentPath.isCurrent()) {
            return super.getConnection();
        }
        Connection connection = reserved.getConnection();
        try {
            discardOldPlans(connection);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private void discardOldPlans(Connection connection) throws SQLException {
        if (withFreshPlans.asMap().putIfAbsent(connection.unwrap(PGConnection.class), true) == null) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("discard plans");
            }
        }
    }

    @Override
    public void close() {
        reserved.close();
    }
}
