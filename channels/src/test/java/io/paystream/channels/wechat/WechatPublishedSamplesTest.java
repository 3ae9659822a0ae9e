package io.paystream.channels.wechat;

import static io.paystream.provider.Outcomes.reported;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.channels.json.JsonFields;
import io.paystream.money.Money;
import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.PaidEvent;
import io.paystream.provider.RawRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Messages that others published, from the folder named by {@code -Dpaystream.samples}. Without it there are none. */
class WechatPublishedSamplesTest {
    private final String folder = System.getProperty("paystream.samples", "");

    @TestFactory
    Stream<DynamicTest> publishedSamples() {
        if (folder.isBlank()) {
            return Stream.empty();
        }
        return Stream.of(
                DynamicTest.dynamicTest("a notification verifies and opens", this::notificationVerifiesAndOpens),
                DynamicTest.dynamicTest("a payment is a receipt", this::paymentIsAReceipt),
                DynamicTest.dynamicTest("a refund and a transfer are notices", this::refundAndTransferAreNotices));
    }

    /** Below the provider, since the sample's key is shorter than an account's may be. */
    private void notificationVerifiesAndOpens() throws Exception {
        JsonNode vector = JsonMapper.shared().readTree(text("notify-signed.json"));
        Map<String, String> headers = new HashMap<>();
        vector.get("headers")
                .properties()
                .forEach(
                        header -> headers.put(header.getKey(), header.getValue().stringValue()));
        Clock then = Clock.fixed(Instant.ofEpochSecond(1_624_523_846), ZoneOffset.UTC);
        PlatformKey certificate =
                PlatformKey.ofCertificate(headers.get("Wechatpay-Serial"), text("notify-signed.platform-cert.pem"));
        var keys = new PlatformKeys(null, new PlatformCertificates(_ -> List.of(certificate), then), then);
        var apiV3Key = new ApiV3Key(vector.get("test_api_v3_key").stringValue());
        Function<byte[], CallbackOutcome> verify =
                bytes -> WechatCallbacks.verify(ids("1234567890"), keys, apiV3Key, new RawRequest(headers, bytes));
        byte[] body = text("notify-signed.body").getBytes(UTF_8);

        assertThat(verify.apply(body))
                .isEqualTo(new CallbackOutcome.Ignored("PAYSCORE.USER_OPEN_SERVICE moves no payment"));
        assertThat(apiV3Key.open(JsonFields.parse(text("notify-signed.body")).object("resource")))
                .contains(vector.get("expected_plaintext").stringValue());
        for (int i = 0; i < body.length; i++) {
            byte[] changed = body.clone();
            changed[i] = (byte) (changed[i] ^ 1);
            assertThat(verify.apply(changed)).as("byte %d", i).isInstanceOf(CallbackOutcome.BadSignature.class);
        }
    }

    private void paymentIsAReceipt() throws Exception {
        PaidEvent receipt = reported(
                WechatCallbacks.read(ids("1230000109"), "TRANSACTION.SUCCESS", text("decrypted-payment.json")));

        assertThat(receipt.amount()).isEqualTo(Money.of(100, "CNY"));
        assertThat(receipt.receiptId()).isEqualTo("1217752501201407033233368018");
        assertThat(receipt.paidAt()).isEqualTo("2018-06-08T02:34:56Z");
    }

    private void refundAndTransferAreNotices() throws Exception {
        String refund = text("decrypted-refund.json");
        String transfer = text("decrypted-transfer.json");

        assertThat(WechatCallbacks.read(ids("1900000100"), "REFUND.SUCCESS", refund))
                .isEqualTo(new CallbackOutcome.TransferNotice("7752501201407033233368018"));
        assertThat(WechatCallbacks.read(ids("1900001109"), "MCHTRANSFER.BILL.FINISHED", transfer))
                .isEqualTo(new CallbackOutcome.TransferNotice("plfk2020042013"));
        assertThat(WechatValues.money(JsonFields.parse(refund).object("amount"), "refund"))
                .isEqualTo(Money.of(999, "CNY"));
        assertThat(WechatValues.money(JsonFields.parse(transfer), "transfer_amount"))
                .isEqualTo(Money.of(400_000, "CNY"));
    }

    private static MerchantIds ids(String mchId) {
        return new MerchantIds("acct", mchId, "wxd678efh567hg6787", "wxd678efh567hg6787");
    }

    private String text(String name) throws IOException {
        return Files.readString(Path.of(folder, "wechat", name));
    }
}
