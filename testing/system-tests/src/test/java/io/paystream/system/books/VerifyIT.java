package io.paystream.system.books;

import static io.paystream.system.harness.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paystream.client.Order;
import io.paystream.system.harness.Deployment;
import io.paystream.system.harness.Shop;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;

/** Breaks each promise by hand, and sees its check name the damage. */
class VerifyIT {
    @RegisterExtension
    static final Deployment deployment = Deployment.ofItsOwn();

    private final Shop shop = deployment.newShop();

    /** In both statements, {@code @} is the order's number as a literal. */
    record Damage(String check, boolean toPaidOrder, String harm, String repair) {
        @Override
        public String toString() {
            return check;
        }
    }

    static List<Damage> damages() {
        return Stream.of(damagesToPayments(), damagesToTheLedger(), damagesToChannels(), damagesToMandatesAndDisputes())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Damage> damagesToMandatesAndDisputes() {
        return List.of(
                new Damage("disputes_are_booked", true, """
                        insert into disputes (id, account_id, channel_ref, receipt_id, status, amount_minor, currency,
                                              fee_minor, fee_currency, opened_at, created_at)
                        select @, account_id, @, receipt_id, 'open', 1000, 'USD', 0, 'USD', now(), now()
                        from reports where order_no = @""", "delete from disputes where id = @"),
                new Damage(
                        "charges_keep_to_their_mandate",
                        true,
                        """
                        update orders set mandate_id = 'man_0' where order_no = @;
                        update attempts set extras = (coalesce(extras::jsonb, '{}') || '{"origin": "mandate"}')::json where order_no = @""",
                        "update orders set mandate_id = null where order_no = @"),
                new Damage("charges_keep_to_their_mandate", true, """
                        insert into mandates (id, app_id, merchant_id, mode, order_no, description, currency, status, created_at)
                        select @, app_id, merchant_id, mode, @, 'Tea club', currency, 'pending', now()
                        from orders where order_no = @""", "delete from mandates where id = @"));
    }

    private static List<Damage> damagesToChannels() {
        return List.of(
                new Damage(
                        "addresses_serve_one_order_at_a_time",
                        true,
                        """
                        insert into address_leases select holder, 'acct_0', @, null, now(), now() + interval '1 hour', 1
                        from unnest(array[@ || '001', 'another order']) holder""",
                        "delete from address_leases where address = @"),
                // The account is named like the order, since a violation must name one of the test's own objects.
                new Damage(
                        "channel_fees_equal_their_statements", true, """
                        set session_replication_role = replica;
                        insert into reconciliations (id, account_id, day, whole_day, source, format, hints, status, created_at, summary)
                        values (@, @, '2020-01-01', true, 'uploaded', 'csv', '{}', 'completed', now(),
                          '{"totals": [{"fee_currency": "USD", "posted_fee_minor": 6}]}')""", "delete from reconciliations where id = @"));
    }

    private static List<Damage> damagesToTheLedger() {
        String total = "insert into ledger_recent values ('test:USD:bank:' || @, 'receipt', '2020-01-01T00:00Z', %d)";
        String feeReturned = "update orders set fee_returned_minor = %d where order_no = @";
        String remaining = "update pending_funds set remaining_minor = remaining_minor + %d where order_no = @";
        String entries =
                "set session_replication_role = replica; update ledger_entries set amount = %s where subject = @";
        return List.of(
                new Damage("balances_equal_their_entries", true, total.formatted(1), total.formatted(-1)),
                new Damage(
                        "books_agree_with_orders_refunds_and_payouts",
                        true,
                        feeReturned.formatted(1),
                        feeReturned.formatted(0)),
                new Damage(
                        "each_payment_is_settled_once",
                        true,
                        "insert into settlement_items values (@, 'stl_0', now(), 1000, 0, 1000)",
                        "delete from settlement_items where order_no = @"),
                new Damage("money_on_its_way_has_a_deadline", true, """
                        insert into refunds (refund_no, refund_ref, order_no, mode, account_id, receipt_id, amount_minor,
                          currency, fee_returned_minor, traceparent, created_at, status)
                        select 'RF' || @, 'forgotten', @, 'test', account_id, receipt_id, 1, 'USD', 0, '', now(), 'pending'
                        from reports where order_no = @""", "delete from refunds where order_no = @"),
                new Damage(
                        "no_merchant_has_overspent", true, entries.formatted("-amount"), entries.formatted("-amount")),
                new Damage("pending_and_reserve_are_itemised", true, remaining.formatted(-1), remaining.formatted(1)),
                new Damage(
                        "channels_agree_on_what_has_left",
                        true,
                        "insert into transfer_discrepancies values (@, '0.01 USD')",
                        "delete from transfer_discrepancies where number = @"),
                new Damage("postings_balance", true, entries.formatted("amount + 1"), entries.formatted("amount - 1")),
                new Damage(
                        "refunds_agree_with_their_payment",
                        true,
                        "update orders set reserved_minor = 1 where order_no = @",
                        "update orders set reserved_minor = 0 where order_no = @"));
    }

    private static List<Damage> damagesToPayments() {
        return List.of(
                new Damage(
                        "attempts_agree_with_their_order",
                        true,
                        "update attempts set status = 'pending' where order_no = @",
                        "update attempts set status = 'succeeded' where order_no = @"),
                new Damage(
                        "attempts_use_accounts_of_their_mode_and_merchant",
                        true,
                        "update orders set mode = 'live' where order_no = @",
                        "update orders set mode = 'test' where order_no = @"),
                new Damage(
                        "each_receipt_is_used_once",
                        true,
                        "update orders set amount_minor = 1001 where order_no = @",
                        "update orders set amount_minor = 1000 where order_no = @"),
                new Damage("each_receipt_is_used_once", true, """
                        insert into surpluses (id, account_id, receipt_id, reason, mode, created_at)
                        select @, account_id, receipt_id, 'amount_mismatch', 'test', now() from reports where order_no = @""", "delete from surpluses where id = @"),
                new Damage(
                        "events_reach_their_endpoints",
                        true,
                        """
                        update outbox set created_at = created_at - interval '1 hour' where key = @;
                        update deliveries set event_id = '-' || event_id where event_id in (select id from outbox where key = @)""",
                        "update deliveries set event_id = ltrim(event_id, '-') where event_id like '-%'"),
                new Damage(
                        "open_work_has_a_deadline",
                        false,
                        "update jobs set kind = 'forgotten' where subject = @",
                        "update jobs set kind = 'follow_up' where subject = @"),
                new Damage(
                        "open_work_has_a_deadline",
                        true,
                        "insert into jobs values ('that no worker knows', @, 'local', now() - interval '1 hour')",
                        "delete from jobs where subject = @"),
                new Damage(
                        "order_events_have_no_gaps",
                        true,
                        "update outbox set sequence = null where key = @ and topic = 'order.created'",
                        "update outbox set sequence = 1 where key = @ and topic = 'order.created'"),
                new Damage(
                        "paid_orders_have_one_success_event",
                        true,
                        "update outbox set topic = 'payment.failed' where key = @ and sequence = 2",
                        "update outbox set topic = 'payment.succeeded' where key = @ and sequence = 2"),
                new Damage(
                        "paid_orders_have_one_success_event",
                        false,
                        "update outbox set topic = 'payment.succeeded' where key = @",
                        "update outbox set topic = 'order.created' where key = @"),
                new Damage(
                        "reported_money_is_booked",
                        true,
                        "update reports set receipt_id = 'other ' || receipt_id where order_no = @",
                        "update reports set receipt_id = provider_ref where order_no = @"),
                new Damage("reported_money_is_booked", true, """
                        insert into reports (id, account_id, source, received_at, traceparent, raw_body, status)
                        values (@, 'acct_0', 'callback', now() - interval '1 hour', '', '', 'succeeded')""", "delete from reports where id = @"));
    }

    @ParameterizedTest
    @MethodSource("damages")
    void checkFailsWhileItsPromiseIsBroken(Damage damage) {
        shop.listen();
        Order order = damage.toPaidOrder() ? shop.paidOrder() : shop.order();
        eventually(() -> assertThat(shop.timeline(order, "delivery"))
                .filteredOn(delivery -> delivery.get("status").asString().equals("delivered"))
                .hasSize(damage.toPaidOrder() ? 2 : 1));
        assertThat(deployment.violations()).isEmpty();

        run(damage.harm(), order);
        Map<String, List<String>> violations = deployment.violations();
        run(damage.repair(), order);

        assertThat(violations.get(damage.check()))
                .isNotEmpty()
                .allSatisfy(violation -> assertThat(violation).containsAnyOf(order.orderNo(), shop.merchantId()));
    }

    @Test
    void everyCheckIsSeenToFail() {
        assertThat(deployment.admin().get("/admin/verify").json().get("checks").values())
                .map(check -> check.get("name").asString())
                .hasSameElementsAs(damages().stream().map(Damage::check).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            update orders set status = 'pending', paid_at = null where order_no = @ | A paid order stays paid
            update orders set channel_ref = 'another' where order_no = @            | A paid order stays paid
            delete from receipts                                                    | Receipts are append-only
            update receipts set amount_minor = 1                                    | Receipts are append-only
            insert into receipts select * from receipts                             | receipts_pkey
            update outbox set topic = 'payment.succeeded' where key = @             | outbox_one_success
            delete from ledger_entries                                              | The ledger is append-only
            delete from audit_log                                                   | The audit log is append-only
            """)
    void databaseItselfRefusesTheWorstDamage(String harm, String refusal) {
        Order paid = shop.paidOrder();

        assertThatThrownBy(() -> run(harm, paid))
                .isInstanceOf(DataAccessException.class)
                .hasMessageContaining(refusal);
    }

    private static void run(String sql, Order order) {
        deployment.sql(sql.replace("@", "'" + order.orderNo() + "'")).update();
    }
}
