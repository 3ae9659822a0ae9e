package io.paystream.core.ledger;

import io.paystream.core.db.Columns;
import io.paystream.core.db.Database;
import io.paystream.core.db.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Writes postings, in the transaction of the change that causes them. */
public final class Ledger {
    private record Entry(Posting posting, int number, Posting.Leg leg) {}

    private final Database database;

    public Ledger(Database database) {
        this.database = database;
    }

    /** Entries are dated when they are booked, and never inside a closed month, however far behind a clock is. */
    public void post(List<Posting> postings, Instant now) {
        Database.requireTransaction();
        List<Entry> entries = new ArrayList<>();
        for (Posting posting : postings) {
            for (int i = 0; i < posting.legs().size(); i++) {
                entries.add(new Entry(posting, i + 1, posting.legs().get(i)));
            }
        }
        database.write(
                """
                insert into ledger_entries (at, subject, step, leg, account, kind, amount, memo)
                select greatest(at, (select max(ends_at) from closed_months)), subject, step, leg, account, kind, amount, memo
                from ({rows}) given (at, subject, step, leg, account, kind, amount, memo)""",
                Columns.of(entries)
                        .time(_ -> now)
                        .text(entry -> entry.posting().subject())
                        .text(entry -> entry.posting().step())
                        .integer(Entry::number)
                        .text(entry -> entry.leg().account().name())
                        .name(entry -> entry.leg().kind())
                        .bigint(entry -> entry.leg().amount())
                        .text(entry -> entry.posting().memo()));
    }

    public void post(Posting posting, Instant now) {
        post(List.of(posting), now);
    }

    /** The legs already stored under this posting's subject and step. */
    public List<Posting.Leg> storedLegs(Posting posting) {
        return database.sql("select * from ledger_entries where subject = ? and step = ? order by leg")
                .params(posting.subject(), posting.step())
                .query((row, _) -> new Posting.Leg(
                        LedgerAccount.named(row.getString("account")),
                        Names.parse(EntryKind.class, row.getString("kind")),
                        row.getLong("amount")))
                .list();
    }

    /** Keeps reading a balance cheap. No figure depends on it. */
    public void foldTotals() {
        database.sql("select fold_ledger_totals()").query().singleRow();
    }
}
