package io.paystream.channels.unionpay;

import io.paystream.channels.time.BeijingTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** When UnionPay handled a transaction. It is written without a year. */
final class TraceTime {
    private TraceTime() {}

    /** Takes the year that brings it nearest to the transaction's own time. */
    static Optional<Instant> read(String traceTime, String txnTime) {
        return BeijingTime.parse(txnTime)
                .flatMap(near -> IntStream.of(-1, 0, 1)
                        .mapToObj(offset -> BeijingTime.parse(
                                (near.atOffset(BeijingTime.ZONE).getYear() + offset) + traceTime))
                        .flatMap(Optional::stream)
                        .min(Comparator.comparing(
                                time -> Duration.between(near, time).abs())));
    }
}
