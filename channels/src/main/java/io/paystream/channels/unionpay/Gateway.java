package io.paystream.channels.unionpay;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.ChannelUrls;
import io.paystream.channels.http.Deadline;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.FormBody;
import okhttp3.Request;

/** Calls UnionPay, and gives only replies that it signed in answer to that very request. */
final class Gateway {
    static final String QUERY = "/gateway/api/queryTrans.do";
    static final String TRANSACT = "/gateway/api/backTransReq.do";

    private static final List<String> ECHOED = List.of("orderId", "txnTime");

    private final ChannelUrls apiBase;
    private final Clock clock;

    Gateway(ChannelUrls apiBase, Clock clock) {
        this.apiBase = apiBase;
        this.clock = clock;
    }

    String url(Merchant merchant, String path) {
        return apiBase.of(merchant.account().mode()).orElseThrow() + path;
    }

    Message call(Merchant merchant, String path, Map<String, String> fields, Deadline deadline)
            throws NoAnswerException {
        return answering(merchant, fields, ECHOED, unverified(merchant, path, fields, deadline));
    }

    /** Empty if UnionPay has no such transaction. Otherwise {@code origRespCode} says how it stands. */
    Optional<Message> find(Merchant merchant, Transaction kind, String orderId, Instant createdAt, Deadline deadline)
            throws NoAnswerException, UnreadableMessageException {
        Message reply = call(merchant, QUERY, kind.query(orderId, createdAt), deadline);
        String code = reply.code("respCode");
        if (code.equals(Transaction.NOT_FOUND)) {
            return Optional.empty();
        }
        if (!code.equals(Transaction.OK)) {
            throw new NoAnswerException("UnionPay refused the query with code " + code);
        }
        if (!kind.isSubjectOf(reply)) {
            throw new NoAnswerException("UnionPay has another kind of transaction under this number");
        }
        return Optional.of(reply);
    }

    Message unverified(Merchant merchant, String path, Map<String, String> fields, Deadline deadline)
            throws NoAnswerException {
        try {
            ChannelHttp.Reply reply = ChannelHttp.send(post(merchant, url(merchant, path), fields), deadline);
            return read(reply.status(), reply.body());
        } catch (IOException e) {
            throw new NoAnswerException(ChannelHttp.cause("UnionPay", e));
        }
    }

    Message answering(Merchant merchant, Map<String, String> request, List<String> echoed, Message reply)
            throws NoAnswerException {
        try {
            merchant.verify(reply, clock.instant());
        } catch (UntrustedMessageException e) {
            throw new NoAnswerException("UnionPay's reply was not believed: " + e.reason());
        }
        if (!echoed.stream().allMatch(name -> reply.get(name).equals(request.get(name)))) {
            throw new NoAnswerException("UnionPay's reply answers another request");
        }
        return reply;
    }

    static Request post(Merchant merchant, String url, Map<String, String> fields) {
        var form = new FormBody.Builder();
        merchant.sign(fields).forEach(form::add);
        return new Request.Builder().url(url).post(form.build()).build();
    }

    static Message read(int status, byte[] body) throws NoAnswerException {
        if (status != 200) {
            throw new NoAnswerException("UnionPay answered with HTTP " + status);
        }
        try {
            return Message.ofReply(body);
        } catch (UnreadableMessageException e) {
            throw new NoAnswerException(unreadable(e));
        }
    }

    static String unreadable(UnreadableMessageException problem) {
        return "UnionPay's reply cannot be read: " + problem.reason();
    }
}
