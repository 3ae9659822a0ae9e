package io.paystream.channels.stripe;

import com.stripe.exception.StripeException;
import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.Deadline;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.StatementCalendar;
import io.paystream.provider.statement.StatementProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Makes a day's statement from Stripe's balance transactions, a page at a time. */
record StripeStatements(StripeApi api, Clock clock, Pause pause) {
    // Stripe never says that a day is complete, and may add a charge's transaction a while after the charge.
    static final StatementCalendar CALENDAR = new StatementCalendar(ZoneOffset.UTC, Duration.ZERO, Duration.ofHours(2));

    // Eight pages a second, which with the core's other background calls stays under Stripe's 25 for a sandbox.
    private static final Duration PAGE_INTERVAL = Duration.ofMillis(125);
    private static final long FIRST_RETRY_MILLIS = 250;
    private static final int TRIES_PER_PAGE = 6;
    // A page that begins in time may still use all its tries.
    private static final Duration LAST_PAGE_BEGINS = StatementProvider.FETCH_TIMEOUT
            .minus(ChannelHttp.WAITING_TIME.multipliedBy(TRIES_PER_PAGE))
            .minusMillis(FIRST_RETRY_MILLIS << TRIES_PER_PAGE);

    interface Pause {
        void forMillis(long millis) throws InterruptedException;
    }

    FetchOutcome fetch(ChannelAccount account, LocalDate day, OutputStream into) throws IOException {
        if (clock.instant().isBefore(CALENDAR.endOf(day).plus(CALENDAR.readyAfter()))) {
            return new FetchOutcome.NotReady();
        }
        try {
            return copyPages(account, day, new StatementLines(into, account.id(), day));
        } catch (StripeException e) {
            return StripeErrors.isRefusal(e) && StripeErrors.isAboutCredentials(e)
                    ? new FetchOutcome.Unavailable("Stripe rejected secret_key, or the key may not read balance"
                            + " transactions and their sources")
                    : new FetchOutcome.Unknown(StripeErrors.cause(e));
        } catch (UnreadableMessageException e) {
            return new FetchOutcome.Unknown(StripeErrors.cause(e));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return new FetchOutcome.Unknown("Interrupted while fetching from Stripe");
        }
    }

    private FetchOutcome copyPages(ChannelAccount account, LocalDate day, StatementLines file)
            throws IOException, StripeException, UnreadableMessageException, InterruptedException {
        Deadline deadline = Deadline.after(LAST_PAGE_BEGINS);
        while (deadline.remainingMillis() > 0) {
            Deadline nextTurn = Deadline.after(PAGE_INTERVAL);
            boolean more = file.append(page(account, day, file.lastId()));
            if (!more) {
                file.finish();
                return file.lastId() == null
                        ? new FetchOutcome.NoTrades()
                        : new FetchOutcome.Fetched("stripe-" + day + ".jsonl");
            }
            pause.forMillis(Math.max(0, nextTurn.remainingMillis()));
        }
        return new FetchOutcome.Unknown(
                "Stripe did not give the whole day in time. If this repeats, upload the Dashboard's balance report");
    }

    private String page(ChannelAccount account, LocalDate day, @Nullable String afterId)
            throws StripeException, InterruptedException {
        for (int tries = 1; ; tries++) {
            try {
                return api.listBalanceTransactions(
                        account, CALENDAR.startOf(day), CALENDAR.endOf(day), afterId, Deadline.ofOneCall());
            } catch (StripeException e) {
                if (StripeErrors.isRefusal(e) || tries == TRIES_PER_PAGE) {
                    throw e;
                }
                pause.forMillis(FIRST_RETRY_MILLIS << (tries - 1));
            }
        }
    }
}
