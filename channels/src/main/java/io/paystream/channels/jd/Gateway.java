package io.paystream.channels.jd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;

/** Calls JD's services. */
final class Gateway {
    static final String OK = "000000";
    static final String PAYMENT = "0";
    static final String REFUND = "1";

    private static final MediaType XML = MediaType.get("application/xml");
    private static final Pattern CODE = Pattern.compile("[\\w-]{1,32}");
    /** "No such order", "trade" or "refund", and not "no such merchant". */
    private static final Pattern NO_SUCH_TRADE = Pattern.compile("(订单|交易|退款)(单|号|信息|记录)?不存在");

    sealed interface Answer {}

    record Signed(Xml document) implements Answer {}

    /** JD does not sign its refusals and has not published their codes, so none of them ever fails a refund. */
    record Refusal(String code, String description, boolean notFound) implements Answer {
        String cause() {
            return "JD Pay refused the call with code " + code;
        }
    }

    private final Addresses addresses;
    private final Set<String> notFoundCodes;

    /** @param notFoundCodes if there are none, a refusal's description decides */
    Gateway(Addresses addresses, Set<String> notFoundCodes) {
        this.addresses = addresses;
        this.notFoundCodes = notFoundCodes;
    }

    Answer call(Merchant merchant, String service, Map<String, String> fields, Deadline deadline)
            throws NoAnswerException, UnreadableMessageException {
        try {
            return exchange(merchant, service, fields, deadline);
        } catch (UntrustedMessageException e) {
            throw new NoAnswerException(untrusted(e));
        }
    }

    Answer exchange(Merchant merchant, String service, Map<String, String> fields, Deadline deadline)
            throws NoAnswerException, UnreadableMessageException, UntrustedMessageException {
        Xml outer = Xml.parse(post(merchant, service, fields, deadline));
        String encrypted = outer.text("encrypt");
        Xml document = encrypted.isEmpty() ? outer : Envelope.open(merchant, encrypted);
        String code = document.text("result", "code");
        if (!CODE.matcher(code).matches()) {
            throw new UnreadableMessageException("result", "has no code");
        }
        if (code.equals(OK)) {
            if (encrypted.isEmpty()) {
                throw new NoAnswerException("JD Pay's reply is not signed");
            }
            return new Signed(document);
        }
        String description = document.text("result", "desc").replaceAll("\\p{Cc}", " ");
        boolean notFound =
                notFoundCodes.isEmpty() ? NO_SUCH_TRADE.matcher(description).find() : notFoundCodes.contains(code);
        return new Refusal(code, description.length() > 200 ? "" : description, notFound);
    }

    private String post(Merchant merchant, String service, Map<String, String> fields, Deadline deadline)
            throws NoAnswerException {
        Request request = new Request.Builder()
                .url(addresses.service(merchant.account().mode(), service))
                .post(RequestBody.create(Envelope.seal(merchant, fields).getBytes(UTF_8), XML))
                .build();
        try {
            ChannelHttp.Reply reply = ChannelHttp.send(request, deadline);
            if (reply.status() != 200) {
                throw new NoAnswerException("JD Pay answered with HTTP " + reply.status());
            }
            return new String(reply.body(), UTF_8);
        } catch (IOException e) {
            throw new NoAnswerException(ChannelHttp.cause("JD Pay", e));
        }
    }

    static void requireEcho(Xml document, String name, String sent)
            throws NoAnswerException, UnreadableMessageException {
        if (!document.text(name).equals(sent)) {
            throw new NoAnswerException("JD Pay's reply answers another request");
        }
    }

    static String untrusted(UntrustedMessageException problem) {
        return "JD Pay's reply was not believed: " + problem.reason();
    }

    static String unreadable(UnreadableMessageException problem) {
        return "JD Pay's reply cannot be read: " + problem.reason();
    }
}
