package io.paystream.channels.usdt;

import io.paystream.channels.http.Deadline;
import io.paystream.channels.usdt.EthereumNode.Log;
import io.paystream.provider.chain.ChainTransfer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads Ethereum by asking the node for the logs that name our addresses. */
final class EthereumReader implements ChainReader {
    /** The most that Geth and Erigon take in one position of a filter. */
    private static final int RECIPIENTS_PER_REQUEST = 1_000;

    private final EthereumNode node;
    private final Deadline deadline;

    EthereumReader(Network network, NodeHttp http) {
        this.node = new EthereumNode(network, http);
        this.deadline = http.deadline();
    }

    @Override
    public String networkId() throws NodeException {
        return node.chainId();
    }

    @Override
    public Block finalBlock() throws NodeException {
        return node.finalBlock();
    }

    @Override
    public Block block(long number) throws NodeException {
        return node.header(number).block();
    }

    @Override
    public Duration blockInterval() {
        return Duration.ofSeconds(12);
    }

    @Override
    public Stretch read(long from, long to, Set<String> addresses) throws NodeException {
        List<String> recipients = List.copyOf(addresses);
        NavigableMap<Long, NavigableMap<Integer, Log>> byBlock = new TreeMap<>();
        long end = to;
        int asked = 0;
        while (asked < recipients.size()) {
            List<String> chunk = recipients.subList(asked, Math.min(recipients.size(), asked + RECIPIENTS_PER_REQUEST));
            try {
                for (Log log : node.logs(from, end, chunk)) {
                    if (addresses.contains(log.event().to())) {
                        byBlock.computeIfAbsent(log.blockNumber(), _ -> new TreeMap<>())
                                .put(log.index(), log);
                    }
                }
                asked += chunk.size();
            } catch (NodeException e) {
                if (e.kind() != NodeException.Kind.REFUSED || end == from) {
                    throw e;
                }
                end = from + (end - from) / 2;
            }
        }
        // Earlier chunks may have covered more blocks than a later one did.
        return timed(byBlock.headMap(end, true).values(), end);
    }

    private Stretch timed(Collection<NavigableMap<Integer, Log>> blocks, long end) throws NodeException {
        List<ChainTransfer> transfers = new ArrayList<>();
        for (NavigableMap<Integer, Log> logs : blocks) {
            Block block = node.blockOf(logs.firstEntry().getValue());
            logs.values().forEach(log -> transfers.add(log.at(block)));
            if (block.number() == end || Stretch.isLongEnough(transfers, deadline)) {
                return new Stretch(transfers, block);
            }
        }
        return new Stretch(transfers, block(end));
    }

    @Override
    public Optional<List<ChainTransfer>> transfersIn(String transaction) throws NodeException {
        EthereumNode.Receipt receipt = node.receipt(transaction).orElse(null);
        if (receipt == null || receipt.blockNumber() > finalBlock().number()) {
            return Optional.empty();
        }
        EthereumNode.Header header = node.header(receipt.blockNumber());
        // The receipt may be from a node that is still on a fork which lost.
        if (!header.hash().equals(receipt.blockHash())) {
            return Optional.empty();
        }
        return Optional.of(
                receipt.logs().stream().map(log -> log.at(header.block())).toList());
    }

    @Override
    public void readPeriod(Instant start, Instant end, Block head, Set<String> addresses, Sink into)
            throws NodeException, IOException {
        Block last = BlockSearch.lastBefore(end, head, blockInterval(), this::block);
        long read = BlockSearch.lastBefore(start, last, blockInterval(), this::block)
                .number();
        long reach = Stretch.MAX_BLOCKS;
        while (read < last.number()) {
            Stretch stretch = read(read + 1, Math.min(last.number(), read + reach), addresses);
            for (ChainTransfer transfer : stretch.transfers()) {
                into.accept(transfer);
            }
            reach = Stretch.reachAfter(stretch.last().number() - read);
            read = stretch.last().number();
        }
    }
}
