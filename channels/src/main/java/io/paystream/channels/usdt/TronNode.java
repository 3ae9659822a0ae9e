package io.paystream.channels.usdt;

import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.chain.ChainTransfer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;

/** The {@code /walletsolidity} calls of a java-tron node, which know only final blocks. */
final class TronNode {
    /** The most blocks that {@code getblockbylimitnext} gives. */
    static final int MAX_BLOCKS_LISTED = 100;

    private final Endpoint endpoint;
    private final NodeHttp http;
    private final String token;

    TronNode(Endpoint endpoint, NodeHttp http, String tokenAddress) {
        this.endpoint = endpoint;
        this.http = http;
        this.token = Tron.CHAIN.hex(tokenAddress);
    }

    String genesisId() throws NodeException {
        return call("getblock", Map.of("id_or_num", "0", "detail", false), body -> Hex.word(object(body), "blockID"));
    }

    Block finalBlock() throws NodeException {
        return call("getblock", Map.of("detail", false), body -> header(object(body)));
    }

    Block block(long number) throws NodeException {
        return call("getblock", Map.of("id_or_num", Long.toString(number), "detail", false), body -> {
            JsonFields reply = object(body);
            if (!reply.has("block_header") || header(reply).number() != number) {
                throw NodeException.lacksBlock(number);
            }
            return header(reply);
        });
    }

    /** A block's transfers to anybody. Empty both if it has no transactions and if the node does not have it. */
    Optional<Stretch> transfersInBlock(long number) throws NodeException {
        return call("gettransactioninfobyblocknum", Map.of("num", number), body -> {
            if (!body.stripLeading().startsWith("[")) {
                object(body);
                return Optional.empty();
            }
            List<JsonFields> infos = JsonFields.parseObjects(body);
            List<ChainTransfer> transfers = new ArrayList<>();
            for (JsonFields info : infos) {
                if (blockOf(info).number() != number) {
                    throw info.invalid("blockNumber", "is not the one asked for");
                }
                transfers.addAll(transfers(info));
            }
            return infos.isEmpty() ? Optional.empty() : Optional.of(new Stretch(transfers, blockOf(infos.getFirst())));
        });
    }

    /** The last of the blocks from {@code from} on that the node shows to hold no transaction, or empty if none. */
    Optional<Block> lastEmptyBlock(long from, long count) throws NodeException {
        return call("getblockbylimitnext", Map.of("startNum", from, "endNum", from + count), body -> {
            JsonFields reply = object(body);
            Block last = null;
            long expected = from;
            for (JsonFields block : optionalObjects(reply, "block")) {
                if (expected == from + count
                        || header(block).number() != expected
                        || !optionalObjects(block, "transactions").isEmpty()) {
                    break;
                }
                last = header(block);
                expected++;
            }
            return Optional.ofNullable(last);
        });
    }

    Optional<List<ChainTransfer>> transfersIn(String transaction) throws NodeException {
        return call("gettransactioninfobyid", Map.of("value", transaction), body -> {
            JsonFields info = object(body);
            if (!info.has("id")) {
                return Optional.empty();
            }
            if (!Hex.word(info, "id").equals(transaction)) {
                throw info.invalid("id", "is not the one asked for");
            }
            return Optional.of(transfers(info));
        });
    }

    /** A transfer's index is its log's place among all the logs of its transaction. */
    private List<ChainTransfer> transfers(JsonFields info) throws UnreadableMessageException {
        List<JsonFields> logs = optionalObjects(info, "log");
        if (logs.isEmpty() || !info.object("receipt").text("result").equals("SUCCESS")) {
            return List.of();
        }
        List<ChainTransfer> transfers = new ArrayList<>();
        for (int index = 0; index < logs.size(); index++) {
            Optional<TransferEvent> event = TransferEvent.in(logs.get(index), token, Tron.CHAIN);
            if (event.isPresent()) {
                String id = Hex.word(info, "id");
                Block block = blockOf(info);
                // Not the whole transaction, which may hold thousands of other people's transfers.
                String raw = "{\"id\":\"%s\",\"blockNumber\":%s,\"blockTimeStamp\":%s,\"log\":[%s]}"
                        .formatted(
                                id,
                                block.number(),
                                block.time().toEpochMilli(),
                                logs.get(index).json());
                transfers.add(event.get().at(id, index, block.time(), raw));
            }
        }
        return List.copyOf(transfers);
    }

    private static Block blockOf(JsonFields info) throws UnreadableMessageException {
        return block(info, "blockNumber", "blockTimeStamp");
    }

    private static Block header(JsonFields block) throws UnreadableMessageException {
        JsonFields header = block.object("block_header").object("raw_data");
        // Protobuf leaves out what is zero, as the genesis block's number is.
        return header.has("number") ? block(header, "number", "timestamp") : new Block(0, Instant.EPOCH);
    }

    private static Block block(JsonFields object, String number, String millis) throws UnreadableMessageException {
        return new Block(
                object.wholeNumber(number, 0, Block.MAX_NUMBER),
                Instant.ofEpochMilli(object.wholeNumber(millis, 0, Block.MAX_EPOCH_MILLIS)));
    }

    private static List<JsonFields> optionalObjects(JsonFields object, String name) throws UnreadableMessageException {
        return object.has(name) ? object.objects(name) : List.of();
    }

    /** A node reports its errors with HTTP 200. */
    private static JsonFields object(String body) throws UnreadableMessageException, NodeException {
        JsonFields reply = JsonFields.parse(body);
        if (reply.has("Error")) {
            throw NodeHttp.error(body, NodeException.Kind.FAILED, "an error");
        }
        return reply;
    }

    private <T> T call(String name, Map<String, Object> parameters, NodeHttp.Parser<T> parser) throws NodeException {
        HttpUrl url = endpoint.url()
                .newBuilder()
                .addPathSegments("walletsolidity/" + name)
                .build();
        return http.post(endpoint, url, parameters, parser);
    }
}
