package io.paystream.channels.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.PayoutRequest;
import io.paystream.provider.Recipient;
import io.paystream.provider.TransferOutcome;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** One send or query of a transfer bill, which pays into the wallet of the user with an openid. */
final class WechatPayout {
    private static final String PATH = "/v3/fund-app/mch-transfer/transfer-bills";
    /** WeChat shows a bill for 30 days. After that, "not found" proves nothing. */
    private static final Duration SURELY_SHOWN_FOR = Duration.ofDays(29);

    private static final Pattern OPENID = Pattern.compile("[\\w-]{1,64}");
    /** As much as RSA-2048 with OAEP holds. */
    private static final int MAX_NAME_BYTES = 214;
    /** WeChat refuses a name on less. */
    private static final long NAMED_FROM_FEN = 30;

    private static final Set<String> RESUMABLE = Set.of("ACCEPTED", "PROCESSING", "WAIT_USER_CONFIRM", "TRANSFERING");

    private final Merchant merchant;
    private final PayoutRequest request;
    private final boolean mayBeForgotten;
    private final Deadline deadline = Deadline.ofOneCall();

    WechatPayout(Merchant merchant, PayoutRequest request, Clock clock) {
        this.merchant = merchant;
        this.request = request;
        this.mayBeForgotten = clock.instant().isAfter(request.createdAt().plus(SURELY_SHOWN_FOR));
    }

    TransferOutcome send() {
        if (mayBeForgotten) {
            return query();
        }
        Optional<TransferOutcome> impossible = whyImpossible();
        if (impossible.isPresent()) {
            return impossible.get();
        }
        try {
            Answer answer = submit();
            // The reply has no amount, so a success is taken from the bill itself.
            if (answer.isSuccess() && !answer.fields().text("state").equals("SUCCESS")) {
                return read(answer.fields());
            }
            Optional<JsonFields> bill = lookUp();
            if (bill.isPresent()) {
                return read(bill.get());
            }
            // After any other refusal, such as a low balance, WeChat wants the same number to be tried again.
            return answer.signed() && answer.is("PARAM_ERROR")
                    ? new TransferOutcome.Failed(answer.lowerCaseCode(), answer.messageOrSummary())
                    : new TransferOutcome.Unknown(answer.summary());
        } catch (NoAnswerException | UnreadableMessageException e) {
            return new TransferOutcome.Unknown(NoAnswerException.causeOf(e));
        }
    }

    TransferOutcome query() {
        try {
            Optional<JsonFields> bill = lookUp();
            if (bill.isEmpty()) {
                return mayBeForgotten ? forgotten() : new TransferOutcome.NotFound();
            }
            TransferOutcome found = read(bill.get());
            return RESUMABLE.contains(bill.get().text("state"))
                            && whyImpossible().isEmpty()
                    ? resume(found)
                    : found;
        } catch (NoAnswerException | UnreadableMessageException e) {
            return new TransferOutcome.Unknown(NoAnswerException.causeOf(e));
        }
    }

    /**
     * Repeats the request of a bill that exists, which cannot pay twice. Only its reply has what the recipient needs in
     * order to confirm, and only it moves on a bill that was waiting for funds.
     */
    private TransferOutcome resume(TransferOutcome found) {
        try {
            JsonFields reply = submit().fields();
            return RESUMABLE.contains(reply.text("state")) ? read(reply) : found;
        } catch (NoAnswerException | UnreadableMessageException _) {
            return found;
        }
    }

    /** Pending changes nothing that is known, whereas an unknown outcome would be asked about for ever. */
    private TransferOutcome forgotten() {
        String ref = request.providerRef();
        return ref != null
                ? new TransferOutcome.Pending(ref)
                : new TransferOutcome.Unknown("WeChat Pay shows payouts for only 30 days. See its funds statement");
    }

    private Optional<TransferOutcome> whyImpossible() {
        Recipient recipient = request.recipient();
        if (!request.amount().currency().equals(WechatValues.YUAN)) {
            return failed("unsupported_currency", "The wechat method pays out only CNY");
        }
        if (PayoutScene.of(request.account()).isEmpty()) {
            return failed("payouts_not_set_up", "The account has no " + Credentials.TRANSFER_SCENE_ID);
        }
        if (!OPENID.matcher(recipient.accountNumber()).matches()
                || recipient.accountName().getBytes(UTF_8).length > MAX_NAME_BYTES) {
            return failed("invalid_recipient", "The recipient must be a WeChat user's openid and real name");
        }
        return Optional.empty();
    }

    private static Optional<TransferOutcome> failed(String code, String message) {
        return Optional.of(new TransferOutcome.Failed(code, message));
    }

    private Answer submit() throws NoAnswerException {
        PayoutScene scene = PayoutScene.of(request.account()).orElseThrow();
        ObjectNode body = WechatApi.body()
                .put("appid", merchant.ids().appId())
                .put("out_bill_no", request.payoutNo())
                .put("transfer_scene_id", scene.id())
                .put("openid", request.recipient().accountNumber())
                .put("transfer_amount", request.amount().minorUnits())
                .put("transfer_remark", request.payoutNo())
                .put("notify_url", request.callbackUrl());
        var report = body.putArray("transfer_scene_report_infos");
        scene.report()
                .forEach((type, content) ->
                        report.addObject().put("info_type", type).put("info_content", content));
        if (request.amount().minorUnits() < NAMED_FROM_FEN) {
            return merchant.api().post(PATH, body, deadline);
        }
        // WeChat compares the name with the wallet's owner, which catches a wrong openid.
        PlatformKey key = merchant.platformKeys().forEncrypting(deadline);
        body.put("user_name", key.encrypt(request.recipient().accountName()));
        return merchant.api().post(PATH, body, key, deadline);
    }

    private Optional<JsonFields> lookUp() throws NoAnswerException, UnreadableMessageException {
        Answer answer = merchant.api().get(PATH + "/out-bill-no/" + request.payoutNo(), deadline);
        if (answer.is("NOT_FOUND") || (mayBeForgotten && answer.is("INVALID_REQUEST", "PARAM_ERROR"))) {
            return Optional.empty();
        }
        JsonFields bill = answer.fields();
        WechatValues.requireEcho(bill, "mch_id", merchant.ids().mchId());
        return Optional.of(bill);
    }

    private TransferOutcome read(JsonFields bill) throws UnreadableMessageException {
        WechatValues.requireEcho(bill, "out_bill_no", request.payoutNo());
        String id = bill.text("transfer_bill_no");
        return switch (bill.text("state")) {
            case "SUCCESS" -> new TransferOutcome.Succeeded(id, WechatValues.money(bill, "transfer_amount"));
            case "ACCEPTED", "PROCESSING", "CANCELING" -> new TransferOutcome.Pending(id);
            case "WAIT_USER_CONFIRM", "TRANSFERING" -> new TransferOutcome.Pending(id, confirmation(bill));
            case "FAIL" -> new TransferOutcome.Failed(failureCode(bill), "WeChat Pay could not make the transfer");
            case "CANCELLED" -> new TransferOutcome.Failed("transfer_cancelled", "The transfer was cancelled");
            default -> throw bill.invalid("state", "is unknown");
        };
    }

    private static String failureCode(JsonFields bill) throws UnreadableMessageException {
        String reason = WechatValues.textOrEmpty(bill, "fail_reason");
        return reason.matches("\\w{1,64}") ? reason.toLowerCase(Locale.ROOT) : "transfer_failed";
    }

    /** The parameters of the client's requestMerchantTransfer. */
    private Map<String, String> confirmation(JsonFields bill) throws UnreadableMessageException {
        MerchantIds ids = merchant.ids();
        String info = WechatValues.textOrEmpty(bill, "package_info");
        return info.isEmpty() ? Map.of() : Map.of("mchId", ids.mchId(), "appId", ids.appId(), "package", info);
    }
}
