package io.paystream.channels.usdt;

import io.paystream.channels.http.ChannelUrls;
import io.paystream.provider.InvalidAccountException;
import io.paystream.provider.Mode;
import io.paystream.provider.ProviderEnvironment;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.HttpUrl;

/** The deployment's settings for one chain. One that is malformed stops the start; a missing one, only its accounts. */
final class Networks {
    /** TronGrid suspends a key for 30 seconds when it makes more than 15 requests in one. */
    private static final int TRONGRID_REQUESTS_PER_SECOND = 12;

    private final Blockchain chain;
    private final ProviderEnvironment environment;
    private final Map<String, Endpoint> endpoints = new HashMap<>();
    private final Optional<Network> test;
    private final Optional<Network> live;

    Networks(Blockchain chain, ProviderEnvironment environment) {
        this.chain = chain;
        this.environment = environment;
        Blockchain.Mainnet mainnet = chain.mainnet();
        var nodes = new ChannelUrls(environment, chain.method(), "node-url", null, mainnet.publicUrl());
        var indexes = new ChannelUrls(environment, chain.method(), "index-url", null, mainnet.publicUrl());
        Optional<String> testToken = setting("test-contract", chain::canonicalAddress, "an address on " + chain.name());
        Optional<String> testId = setting(
                "test-chain-id",
                text -> chain.canonicalNetworkId(text).filter(id -> !id.equals(mainnet.id())),
                "the id of a test network. The main network's is " + mainnet.id());
        live = network(Mode.LIVE, mainnet.id(), mainnet.token(), nodes, indexes);
        test = testId.flatMap(id -> testToken.flatMap(token -> network(Mode.TEST, id, token, nodes, indexes)));
    }

    /** @throws InvalidAccountException naming the variables to set */
    Network of(Mode mode) {
        if (mode == Mode.LIVE) {
            return live.orElseThrow(() ->
                    new InvalidAccountException("mode", "live needs " + variable("live-node-url") + " to be set"));
        }
        return test.orElseThrow(() -> new InvalidAccountException(
                "mode",
                "test needs %s, %s and %s to be set"
                        .formatted(variable("test-node-url"), variable("test-chain-id"), variable("test-contract"))));
    }

    private Optional<Network> network(Mode mode, String id, String token, ChannelUrls nodes, ChannelUrls indexes) {
        return nodes.of(mode)
                .map(node -> new Network(
                        mode,
                        id,
                        token,
                        endpoint(node),
                        endpoint(indexes.of(mode).orElse(node))));
    }

    /** A service that is both node and index has one rate for the two. */
    private Endpoint endpoint(String url) {
        HttpUrl parsed = HttpUrl.get(url);
        int rate = setting(
                        "requests-per-second",
                        text -> Optional.of(text)
                                .filter(t -> t.matches("[0-9]{1,6}"))
                                .map(Integer::valueOf),
                        "a whole number, or 0 for no limit")
                .orElse(parsed.host().endsWith(".trongrid.io") ? TRONGRID_REQUESTS_PER_SECOND : 0);
        return endpoints.computeIfAbsent(url, _ -> new Endpoint(parsed, rate));
    }

    private <T> Optional<T> setting(String name, Function<String, Optional<T>> parser, String expected) {
        return environment
                .setting(chain.method() + "." + name)
                .map(text -> parser.apply(text.strip())
                        .orElseThrow(() -> new IllegalArgumentException(variable(name) + " must be " + expected)));
    }

    private String variable(String name) {
        return ("paystream_channels_" + chain.method() + "_" + name)
                .replace('-', '_')
                .toUpperCase(Locale.ROOT);
    }
}
