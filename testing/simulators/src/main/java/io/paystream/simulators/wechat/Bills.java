package io.paystream.simulators.wechat;

import io.paystream.simulators.wire.SimulatorServer.Response;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.node.ObjectNode;

/** Hands out a merchant's daily trade bills. A day's file is made once, when it is first asked for. */
final class Bills {
    static final String DOWNLOAD = "/v3/billdownload/file";

    private record Ticket(LocalDate day, Instant expiresAt) {}

    private final Contract contract;
    private final Orders orders;
    private final Refunds refunds;
    private final String baseUrl;
    private final Clock clock;
    private final Map<LocalDate, Optional<byte[]>> files = new ConcurrentHashMap<>();
    private final Map<String, Ticket> tickets = new ConcurrentHashMap<>();

    Bills(Contract contract, Orders orders, Refunds refunds, String baseUrl, Clock clock) {
        this.contract = contract;
        this.orders = orders;
        this.refunds = refunds;
        this.baseUrl = baseUrl;
        this.clock = clock;
    }

    ObjectNode apply(Map<String, String> parameters) {
        if (!parameters.getOrDefault("bill_type", "ALL").equals("ALL") || parameters.containsKey("tar_type")) {
            throw ApiError.parameter("bill_type", "must be ALL, and uncompressed, in the simulator");
        }
        LocalDate day;
        try {
            day = LocalDate.parse(parameters.getOrDefault("bill_date", ""));
        } catch (DateTimeParseException _) {
            throw ApiError.parameter("bill_date", "must be yyyy-MM-dd");
        }
        LocalDate today = LocalDate.ofInstant(clock.instant(), Wire.CHINA);
        if (!day.isBefore(today)) {
            throw new ApiError(400, "STATEMENT_CREATING", "账单生成中");
        }
        if (day.isBefore(today.minusMonths(3))) {
            throw ApiError.invalid("The day is more than three months ago");
        }
        String hash = Crypto.sha1(file(day));
        String token = Crypto.randomHex(24);
        tickets.put(token, new Ticket(day, clock.instant().plus(Duration.ofMinutes(5))));
        return Wire.object()
                .put("hash_type", "SHA1")
                .put("hash_value", hash)
                .put("download_url", baseUrl + DOWNLOAD + "?token=" + token);
    }

    Response download(Map<String, String> parameters) {
        Ticket ticket = tickets.get(parameters.getOrDefault("token", ""));
        if (ticket == null || clock.instant().isAfter(ticket.expiresAt())) {
            throw ApiError.invalid("The token is unknown or has run out");
        }
        return new Response(200, Map.of("Content-Type", "text/plain; charset=utf-8"), file(ticket.day()));
    }

    private byte[] file(LocalDate day) {
        return files.computeIfAbsent(day, new TradeBill(contract, orders, refunds)::write)
                .orElseThrow(() -> new ApiError(400, "NO_STATEMENT_EXIST", "账单文件不存在"));
    }
}
