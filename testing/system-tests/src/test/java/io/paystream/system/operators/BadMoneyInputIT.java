package io.paystream.system.operators;

import static io.paystream.system.harness.Refusals.assertRefused;

import io.paystream.client.Order;
import io.paystream.client.Response;
import io.paystream.system.harness.Deployment;
import io.paystream.system.money.Desk;
import io.paystream.system.money.Trader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each refusal names its cause. {@code $M}, {@code $O} and {@code $A} stand for a merchant, its order and its account. */
class BadMoneyInputIT {
    @RegisterExtension
    static final Deployment gateway = Deployment.shared();

    private static Desk admin;
    private static Trader trader;
    private static Order order;

    @BeforeAll
    static void sell() {
        admin = Desk.admin(gateway);
        trader = new Trader(gateway, 100);
        order = trader.sell(1000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST /orders/$O/refunds | {'refund_ref': 'r'} | missing_field amount_minor
            POST /orders/$O/refunds | {'amount_minor': 1} | missing_field refund_ref
            POST /orders/$O/refunds | {'refund_ref': '', 'amount_minor': 1} | invalid_field refund_ref
            POST /orders/$O/refunds | {'refund_ref': 'a\\u0000', 'amount_minor': 1} | invalid_field refund_ref
            POST /orders/$O/refunds | {'refund_ref': 'r', 'amount_minor': 0} | invalid_field amount_minor
            POST /orders/$O/refunds | {'refund_ref': 'r', 'amount_minor': -1} | invalid_field amount_minor
            POST /orders/$O/refunds | {'refund_ref': 'r', 'amount_minor': 1.5} | invalid_field amount_minor
            POST /orders/$O/refunds | {'refund_ref': 'r', 'amount_minor': '1'} | invalid_field amount_minor
            POST /orders/$O/refunds | {'refund_ref': 'r', 'amount_minor': 18446744073709551617} | invalid_field amount_minor
            POST /orders/$O/refunds | {'refund_ref': 'r', 'amount_minor': 1, 'currency': 'EUR'} | unknown_field currency
            POST /merchants | {'name': 'A', 'fee_bps': 10001} | invalid_field fee_bps
            POST /merchants | {'name': 'A', 'details': {'country': 'China'}} | invalid_field details.country
            POST /merchants | {'name': 'A', 'payout_destination': {'method': 'bank'}} | missing_field payout_destination.account_name
            POST /operators | {'name': 'A', 'role': 'owner'} | invalid_field role
            POST /operators | {'name': 'A', 'role': 'merchant'} | invalid_field merchant_id
            POST /operators | {'name': 'A', 'role': 'finance', 'merchant_id': '$M'} | invalid_field merchant_id
            POST /me/keys | {'overlap_seconds': -1} | invalid_field overlap_seconds
            PUT /merchants/$M/fee-plan | {} | missing_field rules
            PUT /merchants/$M/fee-plan | {'rules': [null]} | invalid_field rules
            PUT /merchants/$M/fee-plan | {'rules': [{'rate_bps': 1}, {'rate_bps': 2}]} | invalid_field rules
            PUT /merchants/$M/fee-plan | {'rules': [{'rate_bps': -1}]} | invalid_field rules[0].rate_bps
            PUT /merchants/$M/fee-plan | {'rules': [{'rate': 1}]} | unknown_field rules[0].rate
            PUT /merchants/$M/fee-plan | {'rules': [{'fixed_minor': 30}]} | invalid_field rules[0].currency
            PUT /merchants/$M/fee-plan | {'rules': [{'currency': 'USD', 'minimum_minor': 2, 'cap_minor': 1}]} | invalid_field rules[0].cap_minor
            PATCH /merchants/$M/settlement-terms | {'time_zone': 'Beijing'} | invalid_field time_zone
            PATCH /merchants/$M/settlement-terms | {'delay_days': -1} | invalid_field delay_days
            PATCH /merchants/$M/settlement-terms | {'reserve_bps': 100} | invalid_field reserve_days
            PATCH /merchants/$M/settlement-terms | {'limits': [{'minimum_minor': 1}]} | missing_field limits[0].currency
            PATCH /merchants/$M/settlement-terms | {'limits': [{'currency': 'USD'}, {'currency': 'USD'}]} | invalid_field limits
            POST /merchants/$M/payout-destination | {'mode': 'test'} | missing_field destination
            POST /merchants/$M/payout-destination | {'mode': 'test', 'destination': {'method': 'bank', 'account_name': '=A1', 'account_number': '1'}} | invalid_field destination.account_name
            POST /settlements | {'merchant_id': '$M'} | missing_field mode
            POST /settlements | {'merchant_id': 'mch_0', 'mode': 'test'} | invalid_field merchant_id
            POST /settlements | {'merchant_id': '$M', 'mode': 'test', 'early': 'yes'} | invalid_field early
            POST /payouts | {'merchant_id': '$M', 'mode': 'test', 'reference': 'r', 'amount_minor': 1, 'currency': 'usd'} | unknown_currency currency
            POST /payouts/PO0/resolve | {'outcome': 'pending', 'reason': 'r'} | invalid_field outcome
            POST /refunds/RF0/resolve | {'outcome': 'failed'} | missing_field reason
            POST /surpluses/sur_0/assign | {'reason': 'r'} | invalid_field order_no
            POST /surpluses/sur_0/assign | {'reason': 'r', 'order_no': '$O', 'merchant_id': '$M'} | invalid_field order_no
            POST /payout-files | {'mode': 'all'} | invalid_field mode
            POST /ledger/top-ups | {'merchant_id': '$M', 'mode': 'test', 'amount_minor': 1, 'currency': 'USD'} | missing_field reference
            POST /ledger/top-ups | {'merchant_id': 'mch_0', 'mode': 'test', 'reference': 'r', 'amount_minor': 1, 'currency': 'USD'} | invalid_field merchant_id
            POST /ledger/withdrawals | {'account_id': 'a', 'reference': 'r', 'amount_minor': 1, 'currency': 'USD'} | invalid_field account_id
            POST /ledger/withdrawals | {'account_id': 'a', 'reference': 'r', 'amount_minor': 1, 'currency': 'USD', 'cost_minor': -1} | invalid_field cost_minor
            POST /ledger/corrections | {'reference': 'r', 'debit': 'bank', 'credit': '$A', 'amount_minor': 1, 'reason': 'r'} | invalid_field debit
            POST /ledger/corrections | {'reference': 'r', 'debit': 'test:USD:bank', 'credit': '$A', 'amount_minor': 1} | missing_field reason
            """)
    void aBadBodyIsRefusedAndMovesNothing(String call, String body, String cause) {
        String[] methodAndPath = filled(call).split(" ", 2);

        assertCause(admin.send(methodAndPath[0], methodAndPath[1], filled(body)), cause);
        trader.assertBalance(990, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /merchants/$M/balance | missing_field mode
            /ledger/trial-balance?mode=both | invalid_field mode
            /ledger/trial-balance?mode=test&at=yesterday | invalid_field at
            /ledger/accounts?mode=test&at=%2B999999999-01-01T00:00:00Z | invalid_field at
            /ledger/months/2027-13?mode=test | invalid_field month
            /ledger/accounts/$A/statement?cursor=next | invalid_field cursor
            /ledger/accounts/$A/statement?limit=0 | invalid_field limit
            /ledger/accounts/$A/statement.csv?from=2027-02-01T00:00:00Z&before=2027-01-01T00:00:00Z | invalid_field from
            /payouts?merchant=$M | unknown_field merchant
            """)
    void aBadQueryIsRefused(String path, String cause) {
        assertCause(admin.fetch(filled(path)), cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST /orders/none/refunds | {'refund_ref': 'r', 'amount_minor': 1}
            POST /refunds/none/resolve | {'outcome': 'failed', 'reason': 'r'}
            POST /refunds/none/payout | {'destination': {'method': 'bank', 'account_name': 'A', 'account_number': '1'}}
            POST /payouts/none/resolve | {'outcome': 'failed', 'reason': 'r'}
            POST /payout-files/none/confirm | {}
            POST /surpluses/none/refund | {'reason': 'r'}
            POST /bills/none/payment | {'reference': 'r'}
            POST /approvals/none/approve | {}
            PUT /merchants/none/fee-plan | {'rules': []}
            PATCH /merchants/none/settlement-terms | {}
            POST /merchants/none/payout-destination | {'mode': 'live', 'destination': {'method': 'bank', 'account_name': 'A', 'account_number': '1'}}
            """)
    void aChangeToSomethingThatDoesNotExistIsNotFound(String call, String body) {
        String[] methodAndPath = call.split(" ", 2);

        assertRefused(admin.send(methodAndPath[0], methodAndPath[1], body), 404, "not_found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cash", "test:XXY:bank", "test:USD:merchant_pending:mch_0", "$A:more"})
    void aMisspeltAccountIsNotAnEmptyOne(String account) {
        assertRefused(admin.fetch("/ledger/accounts/" + filled(account) + "/statement"), 404, "not_found");
    }

    private static void assertCause(Response response, String cause) {
        String[] codeAndField = cause.split(" ", 2);
        assertRefused(response, 400, codeAndField[0], codeAndField[1]);
    }

    private static String filled(String text) {
        return text.replace("$M", trader.id())
                .replace("$O", order.orderNo())
                .replace("$A", trader.account("merchant_pending"));
    }

    @ParameterizedTest
    @CsvSource({
        "refunds, status",
        "payouts, purpose",
        "surpluses, mode",
        "differences, kind",
        "disputes, status",
        "mandates, status"
    })
    void misspeltFilterIsRefusedAndNotAnsweredWithNothing(String list, String filter) {
        assertRefused(
                gateway.admin().get("/admin/" + list + "?" + filter + "=needs-review"), 400, "invalid_field", filter);
    }
}
