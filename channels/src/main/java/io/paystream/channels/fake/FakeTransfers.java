package io.paystream.channels.fake;

import io.paystream.money.Money;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.TransferOutcome;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Executes each refund and payout once, as its script says. */
final class FakeTransfers {
    private static final Duration HANG_TIME = Duration.ofSeconds(3);
    private static final Duration LATE_REPLY_TIME = Duration.ofMillis(300);
    private static final TransferOutcome NO_ANSWER = new TransferOutcome.Unknown("The fake channel did not answer");
    private static final TransferOutcome NUMBER_REUSED =
            new TransferOutcome.Unknown("The fake channel has another transfer under this number");

    private record Reply(TransferOutcome outcome, Duration delay) {}

    private final Clock clock;
    private final Supplier<DataSource> dataSource;

    FakeTransfers(Clock clock, Supplier<DataSource> dataSource) {
        this.clock = clock;
        this.dataSource = dataSource;
    }

    TransferOutcome send(Instruction instruction) {
        try {
            Reply reply = TransferTables.transact(
                    dataSource.get(), instruction.accountId(), tables -> receive(tables, instruction));
            // After the commit, so that a slow reply holds neither a lock nor a connection.
            TimeUnit.MILLISECONDS.sleep(reply.delay().toMillis());
            return reply.outcome();
        } catch (SQLException e) {
            return unreachable(e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return NO_ANSWER;
        }
    }

    TransferOutcome query(Instruction instruction) {
        try {
            return TransferTables.transact(
                    dataSource.get(), instruction.accountId(), tables -> find(tables, instruction));
        } catch (SQLException e) {
            return unreachable(e);
        }
    }

    /** Keeps the script, and applies it to the transfer that has its reference as a number, if there is one. */
    CallbackOutcome setScript(String accountId, TransferScript script) {
        try {
            return TransferTables.transact(dataSource.get(), accountId, tables -> apply(tables, script));
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot store the fake channel's transfer result", e);
        }
    }

    private Reply receive(TransferTables tables, Instruction instruction) throws SQLException {
        tables.lockReference(instruction.reference());
        Transfer earlier = tables.findAndLock(instruction.transferNo()).orElse(null);
        if (earlier != null && !instruction.isRepeatOf(earlier)) {
            tables.recordSend(earlier, clock.instant());
            return new Reply(NUMBER_REUSED, Duration.ZERO);
        }
        TransferScript script = tables.script(instruction.scriptReferences());
        boolean executedBefore = earlier != null && earlier.status() != Transfer.Status.HUNG;
        Transfer transfer = earlier != null && executedBefore ? earlier : execute(tables, instruction, script);
        tables.recordSend(transfer, clock.instant());
        if (isSilentAbout(transfer, script)) {
            return new Reply(NO_ANSWER, HANG_TIME);
        }
        return !executedBefore && script.result() == TransferScript.Result.LATE
                ? new Reply(NO_ANSWER, LATE_REPLY_TIME)
                : new Reply(transfer.outcome(), Duration.ZERO);
    }

    private static Transfer execute(TransferTables tables, Instruction instruction, TransferScript script)
            throws SQLException {
        Money received = instruction.received();
        if (received != null && !script.hangs()) {
            Money amount = instruction.amount();
            if (!amount.currency().equals(received.currency())) {
                return instruction.endingAs(Transfer.Status.FAILED, "currency_mismatch");
            }
            if (amount.minorUnits() > received.minorUnits() - tables.refundedMinor(instruction.reference())) {
                return instruction.endingAs(Transfer.Status.FAILED, "refund_exceeds_payment");
            }
        }
        return instruction.endingAs(script.statusOf(instruction.kind()), script.failureCode());
    }

    private static TransferOutcome find(TransferTables tables, Instruction instruction) throws SQLException {
        Transfer transfer = tables.findAndLock(instruction.transferNo()).orElse(null);
        if (transfer == null) {
            return new TransferOutcome.NotFound();
        }
        if (transfer.kind() != instruction.kind()) {
            return NUMBER_REUSED;
        }
        return isSilentAbout(transfer, tables.script(instruction.scriptReferences())) ? NO_ANSWER : transfer.outcome();
    }

    /** A hang set on a payment or recipient leaves alone the transfers that were executed before it. */
    private static boolean isSilentAbout(Transfer transfer, TransferScript script) {
        return script.hangs()
                && (transfer.status() == Transfer.Status.HUNG
                        || script.reference().equals(transfer.transferNo()));
    }

    private static CallbackOutcome apply(TransferTables tables, TransferScript script) throws SQLException {
        Transfer named = tables.findAndLock(script.reference()).orElse(null);
        if (named != null && named.status() != Transfer.Status.HUNG && !script.hangs()) {
            Transfer.Status next = script.statusOf(named.kind());
            if (!named.status().canBecome(next)) {
                return new CallbackOutcome.Malformed("result cannot turn a transfer from "
                        + TransferTables.text(named.status()) + " to " + TransferTables.text(next));
            }
            tables.setStatus(named.transferNo(), next, script.failureCode());
        }
        tables.putScript(script);
        return new CallbackOutcome.Ignored("The transfer result is set");
    }

    private static TransferOutcome unreachable(SQLException failure) {
        return new TransferOutcome.Unknown(
                "Cannot reach the fake channel's transfers: SQLSTATE " + failure.getSQLState());
    }
}
