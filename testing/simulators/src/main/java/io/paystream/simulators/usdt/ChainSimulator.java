package io.paystream.simulators.usdt;

import io.paystream.simulators.ChannelSimulator;
import io.paystream.simulators.wire.SimulatorServer;
import io.paystream.simulators.wire.SimulatorServer.Request;
import io.paystream.simulators.wire.SimulatorServer.Response;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the two chains' simulators share. A transaction goes into the next block, so it shows only once the clock has
 * moved on, and is final after {@link #timeToFinality()}. Balances are not kept: anybody can send any amount.
 */
public abstract sealed class ChainSimulator implements ChannelSimulator permits TronSimulator, EthereumSimulator {
    /** The same in every run, so that a gateway's settings outlive a simulator. */
    static final String TOKEN = Bytes.keccak("Simulated USDT").substring(24);

    private static final String COUNTERFEIT_TOKEN =
            Bytes.keccak("Counterfeit USDT").substring(24);

    final Ledger ledger;

    private final SimulatorServer server;
    private final AtomicLong requests = new AtomicLong();
    private volatile String chainId;
    private volatile @Nullable String apiKey;
    private volatile long lagBlocks;
    private volatile long throttledFrom;
    private volatile long throttledUntil;

    ChainSimulator(Clock clock, Duration blockInterval, String chainId) {
        this.ledger = new Ledger(clock, blockInterval);
        this.chainId = chainId;
        this.server = new SimulatorServer(this::serve);
    }

    /** What a session calls the network. */
    abstract String network();

    abstract String spell(String addressHex);

    /** Empty if a wallet would not take it for an address. */
    abstract Optional<String> parse(String address);

    abstract String transactionPrefix();

    abstract boolean presents(Request request, String apiKey);

    abstract Response throttled();

    /** @param lagging answers everything but a plain question for the newest final block */
    abstract Response answer(Request request, Ledger.View current, Ledger.View lagging);

    @Override
    public Map<String, String> variables() {
        String prefix = "PAYSTREAM_CHANNELS_" + method().toUpperCase(Locale.ROOT) + "_TEST_";
        return Map.of(prefix + "NODE_URL", server.url(), prefix + "CHAIN_ID", chainId, prefix + "CONTRACT", contract());
    }

    @Override
    public Map<String, String> credentials() {
        String key = apiKey;
        return key == null ? Map.of() : Map.of("api_key", key);
    }

    @Override
    public void pay(JsonNode session) {
        JsonNode payload = session.path("payload");
        String address = payload.path("address").asString("");
        String amount = payload.path("amount").asString("");
        if (!session.path("render_type").asString("").equals("crypto_address")
                || !payload.path("network").asString("").equals(network())
                || !payload.path("currency").asString("").equals("USDT")
                || parse(address).isEmpty()
                || !amount.matches("[0-9]{1,12}(\\.[0-9]{1,6})?")) {
            throw new IllegalStateException("A wallet on " + network() + " cannot pay " + session);
        }
        transfer(newAddress(), address, new BigDecimal(amount).movePointRight(6).longValueExact());
    }

    /** For outages, and for lost and delayed replies. */
    public SimulatorServer server() {
        return server;
    }

    public String contract() {
        return spell(TOKEN);
    }

    public String chainId() {
        return chainId;
    }

    /** Makes the node claim to be on another network. */
    public void setChainId(String chainId) {
        this.chainId = chainId;
    }

    public String newAddress() {
        return spell(Bytes.random(20));
    }

    /** Sends USDT, and gives the transaction's id. */
    public String transfer(String from, String to, long microUsdt) {
        return transact(List.of(Movement.of(from, to, microUsdt)));
    }

    /** Makes several transfers in one transaction, as a contract can. */
    public String transact(List<Movement> movements) {
        return include(
                false,
                movements.stream()
                        .map(movement -> new Transaction.Log(
                                movement.genuine() ? TOKEN : COUNTERFEIT_TOKEN,
                                hex(movement.from()),
                                hex(movement.to()),
                                movement.microUsdt()))
                        .toList());
    }

    /** A call of the token that is in a block but was reverted, and so has no logs. */
    public String revertedTransfer() {
        return include(true, List.of());
    }

    /** How many blocks must follow one before it is final. It is 1 at first. */
    public void setFinalityDepth(int blocks) {
        ledger.setFinalityDepth(blocks);
    }

    /** The longest that a transaction sent now takes to be final. */
    public Duration timeToFinality() {
        return ledger.timeToFinality();
    }

    /** Replaces every block that is not final with an empty one. */
    public void reorganise() {
        ledger.reorganise();
    }

    /** Puts a transaction that a reorganisation dropped into the next block. */
    public void resend(String transaction) {
        ledger.includeAgain(transaction.substring(transactionPrefix().length()));
    }

    /** Plays a load balancer: one node says what is final, and another, so many blocks behind, answers the rest. */
    public void setLag(long blocks) {
        lagBlocks = blocks;
    }

    /** Answers the next {@code after} requests, and then turns {@code count} away as over the rate limit. */
    public void throttle(long after, long count) {
        throttledFrom = requests.get() + after;
        throttledUntil = throttledFrom + count;
    }

    /** From now on, turns away requests without this key. */
    public void requireApiKey(String key) {
        apiKey = key;
    }

    public long requestCount() {
        return requests.get();
    }

    @Override
    public void close() {
        server.close();
    }

    static Response json(int status, Object body) {
        return Response.of(status, "application/json", JsonMapper.shared().writeValueAsString(body));
    }

    private Response serve(Request request) {
        long number = requests.getAndIncrement();
        String key = apiKey;
        if (key != null && !presents(request, key)) {
            return json(401, Map.of("Error", "Unknown API key"));
        }
        if (number >= throttledFrom && number < throttledUntil) {
            return throttled();
        }
        Ledger.View view = ledger.view();
        try {
            return answer(request, view, view.behind(lagBlocks));
        } catch (JacksonException _) {
            return json(400, Map.of("Error", "The request is not the JSON that this call takes"));
        }
    }

    private String include(boolean reverted, List<Transaction.Log> logs) {
        String id = Bytes.random(32);
        ledger.include(id, reverted, logs);
        return transactionPrefix() + id;
    }

    private String hex(String address) {
        return parse(address).orElseThrow(() -> new IllegalArgumentException(address + " is not on " + network()));
    }
}
