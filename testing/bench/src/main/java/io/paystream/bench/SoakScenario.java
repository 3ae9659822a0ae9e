package io.paystream.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Pays at full speed for long enough to fill the database, and shows what drifts meanwhile. */
final class SoakScenario {
    private static final int STRETCHES = 15;
    private static final int RUNS_PER_STRETCH = 8;

    private static final String STATE = """
            select (select n_tup_ins from pg_stat_user_tables where relname = 'orders'), pg_database_size(current_database()),
              (select sum(n_dead_tup)::float / sum(n_live_tup) from pg_stat_user_tables),
              (select sum(pg_total_relation_size(queue)) from unnest('{jobs,heard_events,ledger_recent}'::regclass[]) queue),
              (select max(pg_current_wal_lsn() - confirmed_flush_lsn) from pg_replication_slots)""";

    private final Shop shop;
    private final Target target;
    private final Options options;
    private final Report report;
    private final Audit audit;

    SoakScenario(Shop shop, Target target, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.target = target;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void run() {
        var load = new PaymentLoad(shop, options, report);
        Duration stretch = options.runDuration().multipliedBy(RUNS_PER_STRETCH);
        List<Double> rates = new ArrayList<>();
        while (rates.size() < STRETCHES && !load.cannotCount()) {
            double rate = load.keepUp(stretch);
            rates.add(rate);
            String name = "Soak, at " + Report.seconds(stretch.multipliedBy(rates.size()));
            String state = Report.ratio(rate, rates.getFirst()) + " the first; " + state();
            report.row(name, Report.whole(rate) + "/s", state);
            report.progress(name + ": " + Report.whole(rate) + " a second, " + state);
        }
        load.drain();
        audit.reportAndRequireClean("soak", shop);
    }

    private String state() {
        try (Connection connection = target.connect();
                Statement sql = connection.createStatement();
                ResultSet row = sql.executeQuery(STATE)) {
            row.next();
            return String.join(
                    "; ",
                    Report.whole(row.getDouble(1)) + " orders at " + Report.whole(row.getDouble(2) / row.getDouble(1))
                            + " bytes",
                    "dead rows " + Report.whole(100 * row.getDouble(3)) + "%",
                    "queue tables " + Report.megabytes(row.getLong(4)),
                    "slot lag " + Report.megabytes(row.getLong(5)),
                    "resident "
                            + (Footprint.isKnown()
                                    ? Report.megabytes(new Footprint(target).residentBytes())
                                    : "unknown"),
                    "live heap " + Report.megabytes(Footprint.liveHeapBytes()));
        } catch (SQLException e) {
            throw new BenchmarkException("soak: " + e.getMessage(), e);
        }
    }
}
