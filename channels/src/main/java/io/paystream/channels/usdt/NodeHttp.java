package io.paystream.channels.usdt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.Deadline;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.usdt.NodeException.Kind;
import io.paystream.provider.statement.StatementProvider;
import java.io.IOException;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import tools.jackson.databind.json.JsonMapper;

/** The requests of one provider call, which share a key and a deadline. Safe for several threads. */
final class NodeHttp {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final Pattern THROTTLING = Pattern.compile(
            "frequency limit|rate.?limit|request rate|too many requests|lack of computing resources|\"code\":429",
            Pattern.CASE_INSENSITIVE);

    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final int TRIES_WHEN_FAILING = 3;

    /** The last pause is longer than TronGrid's suspension. */
    private static final int TRIES_WHEN_THROTTLED = 12;

    private final Headers key;
    private final Deadline deadline;
    private final boolean retries;

    interface Parser<T> {
        T parse(String body) throws UnreadableMessageException, NodeException;
    }

    private NodeHttp(Headers key, Deadline deadline, boolean retries) {
        this.key = key;
        this.deadline = deadline;
        this.retries = retries;
    }

    static NodeHttp forOneCall(Headers key) {
        return new NodeHttp(key, Deadline.ofOneCall(), false);
    }

    /** A statement takes up to thousands of requests, and would seldom end if any one of them could spoil it. */
    static NodeHttp forStatement(Headers key) {
        return new NodeHttp(key, Deadline.after(StatementProvider.FETCH_TIMEOUT.minusSeconds(5)), true);
    }

    /** The exception for an error that a node has put in its reply. */
    static NodeException error(String reply, Kind unlessThrottled, String summary) {
        return THROTTLING.matcher(reply).find()
                ? throttled()
                : new NodeException(unlessThrottled, "The node answered with " + summary);
    }

    private static NodeException throttled() {
        return new NodeException(Kind.THROTTLED, "The node is limiting the rate of requests");
    }

    Deadline deadline() {
        return deadline;
    }

    <T> T get(Endpoint endpoint, HttpUrl url, Parser<T> parser) throws NodeException {
        return ask(endpoint, new Request.Builder().url(url).headers(key).build(), parser);
    }

    <T> T post(Endpoint endpoint, HttpUrl url, Object json, Parser<T> parser) throws NodeException {
        RequestBody body = RequestBody.create(JsonMapper.shared().writeValueAsBytes(json), JSON);
        return ask(
                endpoint, new Request.Builder().url(url).headers(key).post(body).build(), parser);
    }

    private <T> T ask(Endpoint endpoint, Request request, Parser<T> parser) throws NodeException {
        try {
            for (int tries = 1; ; tries++) {
                endpoint.awaitTurn(key);
                try {
                    return askOnce(request, parser);
                } catch (NodeException e) {
                    long pauseMillis = FIRST_PAUSE_MILLIS << (tries - 1);
                    if (tries >= allowedTries(e.kind()) || pauseMillis >= deadline.remainingMillis()) {
                        throw e;
                    }
                    Thread.sleep(pauseMillis);
                }
            }
        } catch (InterruptedException _) {
            throw NodeException.interrupted();
        }
    }

    private int allowedTries(Kind kind) {
        return switch (kind) {
            case THROTTLED -> retries ? TRIES_WHEN_THROTTLED : 1;
            case FAILED -> retries ? TRIES_WHEN_FAILING : 1;
            default -> 1;
        };
    }

    private <T> T askOnce(Request request, Parser<T> parser) throws NodeException {
        if (deadline.remainingMillis() <= 0) {
            throw NodeException.failed("The node was too slow for the work to end in time");
        }
        try {
            Deadline forOne = Deadline.ofOneCall();
            ChannelHttp.Reply reply = ChannelHttp.send(
                    request, forOne.remainingMillis() < deadline.remainingMillis() ? forOne : deadline);
            String body = new String(reply.body(), UTF_8);
            String status = "HTTP " + reply.status();
            return switch (reply.status()) {
                case 200 -> parser.parse(body);
                case 400, 413 -> throw error(body, Kind.REFUSED, status);
                case 401, 403 -> throw error(body, Kind.KEY_REJECTED, status);
                case 429 -> throw throttled();
                default -> throw error(body, Kind.FAILED, status);
            };
        } catch (IOException e) {
            throw NodeException.failed(ChannelHttp.cause("The node", e));
        } catch (UnreadableMessageException e) {
            throw NodeException.failed("The node's reply is unreadable: " + e.reason());
        }
    }
}
