package io.paystream.api.reconciliation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.api.admin.Changes;
import io.paystream.api.channel.VisibleAccounts;
import io.paystream.api.http.Call;
import io.paystream.api.http.Fields;
import io.paystream.api.http.OpenTo;
import io.paystream.api.http.Query;
import io.paystream.api.http.TakesFile;
import io.paystream.api.listing.Listing;
import io.paystream.api.listing.Listings;
import io.paystream.core.access.Role;
import io.paystream.core.channel.Account;
import io.paystream.core.common.Refusal;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.reconciliation.Runs;
import io.paystream.core.reconciliation.StatementFiles;
import io.paystream.core.reconciliation.StatementFormats;
import io.paystream.provider.statement.UnreadableStatementException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.springframework.http.ContentDisposition;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

@Controller
@RequestMapping("/api/v2/admin")
class ReconciliationController {
    static final Listing RUNS = Listing.of("reconciliation", """
            select r.id, account_id, c.method, c.mode, c.merchant_id, day::text, whole_day, status, source, format, file_name, sha256, file_bytes,
              rows_read, problem, summary, (select count(*) from differences d where d.run_id = r.id and d.status = 'open') as open_differences,
              r.created_at, completed_at
            from reconciliations r join channel_accounts c on c.id = r.account_id""", "account_id", "day", "status", "mode");

    private static final Listing MISSING = Listing.of("statement", """
            select day || ' ' || account_id as id, account_id, c.method, c.mode, c.merchant_id, day::text, outcome, detail, next_try_at
            from missing_statements join channel_accounts c on c.id = account_id""", "account_id", "mode");

    // Reading a large file takes a core for seconds.
    private final Semaphore readers = new Semaphore(2);
    private final VisibleAccounts accounts;
    private final Runs runs;
    private final StatementFormats formats;
    private final StatementFiles files;
    private final Changes changes;
    private final Listings listings;

    ReconciliationController(
            VisibleAccounts accounts,
            Runs runs,
            StatementFormats formats,
            StatementFiles files,
            Changes changes,
            Listings listings) {
        this.accounts = accounts;
        this.runs = runs;
        this.formats = formats;
        this.files = files;
        this.changes = changes;
        this.listings = listings;
    }

    /** The file is read through here, so that its sender hears at once if it is refused. A worker does the matching. */
    @PostMapping("/channel-accounts/{id}/statements")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    @TakesFile
    Answer upload(Call call, @PathVariable String id) {
        Query query = call.query("day", "format", "file_name", "hint");
        Account account = accounts.get(call, id);
        LocalDate day = query.day("day");
        runs.requireBegun(account, day, call.now());
        String format = query.text("format", 64).orElse(formats.usualFor(account));
        Map<String, String> hints = query.pairs("hint");
        String name = query.text("file_name", 200).orElse("statement-" + day);
        if (!readers.tryAcquire()) {
            throw Refusal.overloaded();
        }
        StatementFiles.Stored stored;
        try {
            formats.read(call.file(), name, format, hints, account, day, _ -> {});
            stored = files.store(call.file());
        } catch (UnreadableStatementException e) {
            throw new Refusal(400, "unreadable_statement", null, String.valueOf(e.getMessage()));
        } finally {
            readers.release();
        }
        return changes.commit(
                call,
                () -> Answer.of(
                        202,
                        listings.one(
                                call,
                                RUNS,
                                runs.add(
                                        account,
                                        day,
                                        Runs.Source.UPLOADED,
                                        new Runs.Input(name, stored, format, hints),
                                        call.now()))));
    }

    @PostMapping("/channel-accounts/{id}/statement-fetches")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    Answer fetch(Call call, @PathVariable String id) {
        Fields fields = call.fields("day");
        LocalDate day = fields.optionalDay("day").orElseThrow(() -> fields.missing("day"));
        Account account = accounts.get(call, id);
        return changes.commit(call, () -> {
            runs.fetch(account, day, call.now());
            return Answer.of(202, Map.of("id", id, "day", day));
        });
    }

    @GetMapping("/missing-statements")
    @OpenTo(Role.MERCHANT)
    Answer missing(Call call) {
        return listings.list(call, MISSING);
    }

    @GetMapping("/reconciliations")
    @OpenTo(Role.MERCHANT)
    Answer list(Call call) {
        return listings.list(call, RUNS);
    }

    @GetMapping("/reconciliations/{id}")
    @OpenTo(Role.MERCHANT)
    Answer get(Call call, @PathVariable String id) {
        return listings.get(call, RUNS, id);
    }

    @PostMapping("/reconciliations/{id}/rerun")
    @OpenTo({Role.FINANCE, Role.MERCHANT})
    Answer rerun(Call call, @PathVariable String id) {
        call.fields();
        listings.one(call, RUNS, id);
        return changes.commit(call, () -> Answer.of(202, listings.one(call, RUNS, runs.again(id, call.now()))));
    }

    @GetMapping("/reconciliations/{id}/file")
    @OpenTo(Role.MERCHANT)
    void original(Call call, @PathVariable String id, HttpServletResponse response) throws IOException {
        Map<String, Object> run = listings.one(call, RUNS, id);
        if (!(run.get("sha256") instanceof String sha256 && run.get("file_bytes") instanceof Long bytes)) {
            throw Refusal.notFound("file, since the day had no trades");
        }
        response.setContentType("application/octet-stream");
        response.setContentLengthLong(bytes);
        response.setHeader(
                "Content-Disposition",
                ContentDisposition.attachment()
                        .filename(String.valueOf(run.get("file_name")).replaceAll("[\\p{Cc}/\\\\]", "_"), UTF_8)
                        .build()
                        .toString());
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        files.copy(sha256, response.getOutputStream());
    }
}
