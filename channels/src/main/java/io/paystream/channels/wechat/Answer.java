package io.paystream.channels.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A success, or a refusal of this one request.
 *
 * @param code WeChat's name for the refusal, or empty
 * @param signed always true of a verified success; only a signed refusal may end a refund or payout
 */
record Answer(int status, String code, String message, String body, boolean signed) {
    private static final int MAX_MESSAGE_BYTES = 400;
    private static final Set<String> BAD_CREDENTIALS = Set.of("SIGN_ERROR", "MCH_NOT_EXISTS");
    private static final Set<String> TRY_AGAIN =
            Set.of("SYSTEM_ERROR", "SYSTEMERROR", "BANK_ERROR", "FREQUENCY_LIMITED");

    /** @throws NoAnswerException for throttling, WeChat's own faults, and whatever a proxy has answered */
    static Answer of(ChannelHttp.Reply reply) throws NoAnswerException {
        int status = reply.status();
        String body = new String(reply.body(), UTF_8);
        boolean signed = reply.headers().get(SignedMessage.SIGNATURE) != null;
        if (status / 100 == 2) {
            return new Answer(status, "", "", body, signed);
        }
        Answer refusal;
        try {
            JsonFields error = JsonFields.parse(body);
            String message = WechatValues.fit(WechatValues.textOrEmpty(error, "message"), MAX_MESSAGE_BYTES);
            refusal = new Answer(status, WechatValues.code(error, "code"), message, body, signed);
        } catch (UnreadableMessageException _) {
            throw new NoAnswerException("WeChat Pay answered " + status);
        }
        if (status / 100 != 4 || status == 429 || TRY_AGAIN.contains(refusal.code())) {
            throw new NoAnswerException(refusal.summary());
        }
        return refusal;
    }

    boolean isSuccess() {
        return code.isEmpty();
    }

    boolean is(String... codes) {
        return List.of(codes).contains(code);
    }

    boolean rejectsCredentials() {
        return BAD_CREDENTIALS.contains(code);
    }

    /** What a success says. A refusal that the caller has no meaning for leaves the outcome unknown. */
    JsonFields fields() throws NoAnswerException, UnreadableMessageException {
        if (!isSuccess()) {
            throw new NoAnswerException(
                    summary() + (rejectsCredentials() ? ": " + message : ""),
                    rejectsCredentials() ? Credentials.CERTIFICATE : null);
        }
        return JsonFields.parse(body);
    }

    String summary() {
        return "WeChat Pay answered " + status + " " + code;
    }

    String lowerCaseCode() {
        return code.toLowerCase(Locale.ROOT);
    }

    String messageOrSummary() {
        return message.isEmpty() ? summary() : message;
    }
}
