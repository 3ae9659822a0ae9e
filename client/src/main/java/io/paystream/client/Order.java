package io.paystream.client;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Something to be paid for once. Amounts are in the currency's minor unit.
 *
 * @param feeMinor zero until the order is paid
 * @param checkoutUrl the page on which the payer chooses a method and pays
 * @param session what to show the payer; null while no channel has opened one
 * @param attempts oldest first
 */
public record Order(
        String orderNo,
        String bizRef,
        @Nullable String bizCode,
        @Nullable String sku,
        OrderStatus status,
        long amountMinor,
        String currency,
        String subject,
        JsonNode metadata,
        long refundedMinor,
        long feeMinor,
        @Nullable String method,
        @Nullable String channelRef,
        @Nullable String returnUrl,
        @Nullable String mandateId,
        String checkoutUrl,
        Instant createdAt,
        @Nullable Instant paidAt,
        Instant expiresAt,
        @Nullable Session session,
        List<Attempt> attempts) {
    public Order {
        requireNonNull(orderNo, "order_no");
        requireNonNull(status, "status");
        metadata = Json.objectOrEmpty(metadata);
        attempts = Json.listOrEmpty(attempts);
    }

    /** Returns the newest attempt. There is none until a method is chosen. */
    public Optional<Attempt> latestAttempt() {
        return attempts.isEmpty() ? Optional.empty() : Optional.of(attempts.getLast());
    }
}
