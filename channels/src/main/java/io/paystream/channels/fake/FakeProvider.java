package io.paystream.channels.fake;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.json.Utf8;
import io.paystream.money.Money;
import io.paystream.provider.AccountTest;
import io.paystream.provider.Acknowledgement;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.Capabilities;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.CreateOutcome;
import io.paystream.provider.CreateRequest;
import io.paystream.provider.CredentialField;
import io.paystream.provider.InvalidAccountException;
import io.paystream.provider.Mode;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.Payload;
import io.paystream.provider.PayoutProvider;
import io.paystream.provider.PayoutRequest;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.QueryOutcome.Standing;
import io.paystream.provider.QueryRequest;
import io.paystream.provider.RawRequest;
import io.paystream.provider.RefundRequest;
import io.paystream.provider.RefundingProvider;
import io.paystream.provider.RenderType;
import io.paystream.provider.Scene;
import io.paystream.provider.ScriptedProvider;
import io.paystream.provider.Session;
import io.paystream.provider.TransferOutcome;
import io.paystream.provider.recurring.ChargeOutcome;
import io.paystream.provider.recurring.ChargeRequest;
import io.paystream.provider.recurring.RecurringProvider;
import io.paystream.provider.recurring.SavedMethod;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.StatementCalendar;
import io.paystream.provider.statement.StatementProvider;
import io.paystream.provider.statement.StatementRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Behaves like an address on a chain: it cannot be closed, and it can be paid late, twice or wrongly. */
final class FakeProvider
        implements ScriptedProvider, RefundingProvider, PayoutProvider, RecurringProvider, StatementProvider {
    private static final String SECRET = "secret";
    private static final int MIN_SECRET_CHARACTERS = 16;
    private static final Duration LATE_PAYMENT_WINDOW = Duration.ofHours(1);
    private static final Capabilities CAPABILITIES = new Capabilities(
            Set.of(Mode.TEST),
            Set.of(RenderType.CRYPTO_ADDRESS),
            List.of(Scene.values()),
            _ -> true,
            /* localScenes= */ Set.of(Scene.values()),
            /* backgroundCallsPerSecond= */ 0);
    private static final Acknowledgement RECEIVED = new Acknowledgement(200, "application/json", "{\"received\":true}");

    private final Clock clock;
    private final QueryResults results;
    private final FakeTransfers transfers;
    private final FakeStatements statements;
    private final FakeCharges charges;

    FakeProvider(
            Clock clock,
            QueryResults results,
            FakeTransfers transfers,
            FakeStatements statements,
            FakeCharges charges) {
        this.clock = clock;
        this.results = results;
        this.transfers = transfers;
        this.statements = statements;
        this.charges = charges;
    }

    @Override
    public String method() {
        return "fake";
    }

    @Override
    public Capabilities capabilities() {
        return CAPABILITIES;
    }

    @Override
    public List<CredentialField> credentialFields() {
        return List.of(new CredentialField(
                "secret",
                CredentialField.Kind.SECRET,
                true,
                "Any text of your choice. It signs the calls that play the channel."));
    }

    @Override
    public AccountTest testAccount(ChannelAccount account) {
        return new AccountTest.Works("The fake channel is part of this deployment, so there is nobody to ask");
    }

    @Override
    public void checkAccount(ChannelAccount account) {
        if (account.credential(SECRET).length() < MIN_SECRET_CHARACTERS) {
            throw new InvalidAccountException(SECRET, "must have at least " + MIN_SECRET_CHARACTERS + " characters");
        }
    }

    @Override
    public CreateOutcome create(CreateRequest request) {
        String ref = FakeRefs.forAttempt(request.attemptNo());
        Money amount = request.amount();
        Payload address = new Payload.CryptoAddress(
                ref, "fake", amount.toDecimal(), amount.currency().code());
        return new CreateOutcome.Opened(new Session(ref, address, request.expiresAt()));
    }

    @Override
    public CallbackOutcome verifyCallback(ChannelAccount account, RawRequest request) {
        return verified(account, request, body -> FakeReports.readCallback(account.id(), body, clock.instant()));
    }

    private interface BodyReader {
        CallbackOutcome read(String body) throws UnreadableMessageException;
    }

    private static CallbackOutcome verified(ChannelAccount account, RawRequest request, BodyReader reader) {
        Optional<String> signature = request.header(FakeSignature.HEADER);
        if (signature.isEmpty()) {
            return new CallbackOutcome.BadSignature(FakeSignature.HEADER + " is missing");
        }
        if (!FakeSignature.matches(signature.get(), request.body(), account.credential(SECRET))) {
            return new CallbackOutcome.BadSignature(FakeSignature.HEADER + " does not match the body");
        }
        Optional<String> body = Utf8.decode(request.body());
        if (body.isEmpty()) {
            return new CallbackOutcome.Malformed("body is not UTF-8");
        }
        try {
            return reader.read(body.get());
        } catch (UnreadableMessageException e) {
            return new CallbackOutcome.Malformed(e.reason());
        }
    }

    @Override
    public Acknowledgement acknowledgement() {
        return RECEIVED;
    }

    @Override
    public CallbackOutcome setQueryResult(ChannelAccount account, RawRequest request) {
        CallbackOutcome outcome =
                verified(account, request, body -> new CallbackOutcome.Reported(FakeReports.read(account.id(), body)));
        if (outcome instanceof CallbackOutcome.Reported reported) {
            try {
                results.put(reported.event(), clock.instant());
            } catch (SQLException e) {
                throw new IllegalStateException("Cannot store the fake channel's query result", e);
            }
        }
        return outcome;
    }

    @Override
    public RawRequest callbackFor(ChannelAccount account, String providerRef, PaidEvent.Status status, Money amount) {
        return FakeSignature.signed(FakeReports.write(providerRef, status, amount), account.credential(SECRET));
    }

    @Override
    public QueryOutcome query(QueryRequest request) {
        String accountId = request.account().id();
        List<PaidEvent> reports = new ArrayList<>();
        try {
            for (String body : results.bodies(accountId, FakeRefs.forAttempt(request.attemptNo()))) {
                reports.add(FakeReports.read(accountId, body));
            }
        } catch (SQLException e) {
            return new QueryOutcome.Unknown(
                    "Cannot read the fake channel's query results: SQLSTATE " + e.getSQLState());
        } catch (UnreadableMessageException e) {
            return new QueryOutcome.Unknown("A stored query result is unreadable: " + e.reason());
        }
        List<PaidEvent> finished = reports.stream()
                .filter(report -> report.status() != PaidEvent.Status.PENDING)
                .toList();
        return new QueryOutcome.Answered(standing(request, finished.size() < reports.size()), finished);
    }

    @Override
    public CallbackOutcome setTransferResult(ChannelAccount account, RawRequest request) {
        return verified(
                account,
                request,
                body -> transfers.setScript(account.id(), TransferScript.read(JsonFields.parse(body))));
    }

    @Override
    public TransferOutcome refund(RefundRequest request) {
        return transfers.send(Instruction.of(request));
    }

    @Override
    public TransferOutcome queryRefund(RefundRequest request) {
        return transfers.query(Instruction.of(request));
    }

    @Override
    public TransferOutcome payOut(PayoutRequest request) {
        return transfers.send(Instruction.of(request));
    }

    @Override
    public TransferOutcome queryPayout(PayoutRequest request) {
        return transfers.query(Instruction.of(request));
    }

    @Override
    public CreateOutcome createSaving(CreateRequest request) {
        return create(request);
    }

    @Override
    public SavedMethod savedMethod(QueryRequest paid) {
        return charges.saved(paid.account().id(), FakeRefs.forAttempt(paid.attemptNo()));
    }

    @Override
    public CallbackOutcome setChargeResult(ChannelAccount account, RawRequest request) {
        return verified(account, request, body -> charges.setScript(account.id(), JsonFields.parse(body)));
    }

    @Override
    public ChargeOutcome charge(ChargeRequest request) {
        return charges.charge(request);
    }

    @Override
    public ChargeOutcome queryCharge(ChargeRequest request) {
        return charges.query(request);
    }

    @Override
    public SavedMethod forget(ChannelAccount account, String token) {
        return charges.forget(account.id(), token);
    }

    @Override
    public boolean listsPayouts() {
        return true;
    }

    @Override
    public StatementCalendar statementCalendar() {
        return FakeStatements.CALENDAR;
    }

    @Override
    public Optional<String> statementOwner(ChannelAccount account) {
        return Optional.of(account.id());
    }

    @Override
    public FetchOutcome fetchStatement(StatementRequest request, OutputStream into) throws IOException {
        return statements.write(request.account().id(), request.day(), into);
    }

    private Standing standing(QueryRequest request, boolean anyPending) {
        if (anyPending) {
            return Standing.PROCESSING;
        }
        return clock.instant().isAfter(request.expiresAt().plus(LATE_PAYMENT_WINDOW)) ? Standing.ENDED : Standing.OPEN;
    }
}
