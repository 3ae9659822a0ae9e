package io.paystream.core.db;

import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * A transaction's writes whose results nobody needs. They go to Postgres together, before its next other statement or with
 * its commit, since a round trip costs more than a small write.
 */
final class PendingWrites implements TransactionSynchronization {
    private final JdbcTemplate template;
    private final List<String> statements = new ArrayList<>();
    private final List<Object> parameters = new ArrayList<>();

    private boolean ended;

    private PendingWrites(JdbcTemplate template) {
        this.template = template;
    }

    /** Those of the current transaction. */
    static PendingWrites of(JdbcTemplate template) {
        if (TransactionSynchronizationManager.getResource(template) instanceof PendingWrites known) {
            return known;
        }
        var pending = new PendingWrites(template);
        TransactionSynchronizationManager.bindResource(template, pending);
        TransactionSynchronizationManager.registerSynchronization(pending);
        return pending;
    }

    static void sendAny(JdbcTemplate template) {
        if (TransactionSynchronizationManager.getResource(template) instanceof PendingWrites pending
                && !pending.statements.isEmpty()) {
            pending.send();
        }
    }

    PendingWrites add(String sql, Columns<?> rows) {
        if (ended) {
            throw new IllegalStateException("The transaction has ended, so this write would never be sent");
        }
        statements.add(rows.expand(sql));
        parameters.addAll(rows.arrays());
        return this;
    }

    /** Gives the number of rows that the last one changed. */
    int send() {
        String sql = String.join(";\n", statements);
        int count = statements.size();
        var arguments = new ArgumentPreparedStatementSetter(parameters.toArray());
        statements.clear();
        parameters.clear();
        return Objects.requireNonNull(template.execute(sql, (PreparedStatement all) -> {
            arguments.setValues(all);
            all.execute();
            for (int passed = 1; passed < count; passed++) {
                all.getMoreResults();
            }
            return all.getUpdateCount();
        }));
    }

    /** Postgres skips all that follows a failed statement, and the driver's own commit then finds nothing to do. */
    @Override
    public void beforeCommit(boolean readOnly) {
        if (!statements.isEmpty()) {
            statements.add("commit");
            send();
        }
    }

    @Override
    public void beforeCompletion() {
        ended = true;
    }

    @Override
    public void afterCompletion(int status) {
        TransactionSynchronizationManager.unbindResource(template);
    }
}
