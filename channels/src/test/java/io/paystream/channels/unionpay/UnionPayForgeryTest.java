package io.paystream.channels.unionpay;

import static io.paystream.provider.Outcomes.expect;
import static io.paystream.provider.Outcomes.onlyEvent;
import static io.paystream.provider.Outcomes.reported;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.provider.CallbackOutcome;
import io.paystream.provider.ChannelAccount;
import io.paystream.provider.Mode;
import io.paystream.provider.QueryOutcome;
import io.paystream.provider.QueryRequest;
import io.paystream.provider.RawRequest;
import io.paystream.simulators.unionpay.Forms;
import io.paystream.simulators.unionpay.Holder;
import io.paystream.simulators.unionpay.Parties;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnionPayForgeryTest {
    private static final KeyPair KEYS = UnionPayFixture.STRANGERS_KEYS;

    @AutoClose
    private final UnionPayFixture unionPay = new UnionPayFixture();

    private final SortedMap<String, String> paid = unionPay.paidFields();

    @Test
    void aChainThatCopiesEveryNameIsRefused() {
        Holder root = Holder.root("Simulator TEST root", KEYS);
        Holder intermediate = root.issueAuthority("Simulator TEST intermediate", KEYS);

        assertRefused(intermediate.issue(Parties.UNIONPAY_NAME, KEYS).sign(paid), "no valid chain");
    }

    @Test
    void aSelfSignedCertificateIsRefused() {
        assertRefused(Holder.root(Parties.UNIONPAY_NAME, KEYS).sign(paid), "no valid chain");
    }

    @Test
    void aCertificateIssuedByAMerchantIsRefused() {
        Holder forged = Parties.MERCHANT.issue(Parties.UNIONPAY_NAME, KEYS);

        assertRefused(forged.sign(paid), "no valid chain");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "041@Z12@某商贸有限公司@00000001",
                "041@中国银联股份有限公司@某商贸有限公司@00000001",
                "041@Z12@中国银联股份有限公司分店@00000001",
                "041@Z12@中国银联股份有限公司@某商贸@00000001",
                "041@Z12@00040000:SIGN@00000001",
                "中国银联股份有限公司"
            })
    void theRightChainWithAnotherSubjectIsRefused(String commonName) {
        assertRefused(Parties.INTERMEDIATE.issue(commonName, KEYS).sign(paid), "not UnionPay's");
    }

    @Test
    void unionPaysCertificateWithAnotherKeysSignatureIsRefusedBeforeAndAfterItIsKnown() {
        Map<String, String> forged = new Holder(KEYS, Parties.UNIONPAY.certificate()).sign(paid);

        assertRefused(forged, "does not match");
        reported(unionPay.verify(UnionPayFixture.raw(paid)));
        assertRefused(forged, "does not match");
    }

    @Test
    void aRenewedCertificateIsBelievedUntilItExpiresHoweverOftenItWasSeen() {
        Instant end = unionPay.clock().instant().plusSeconds(60);
        Map<String, String> callback =
                Parties.INTERMEDIATE.issue(Parties.UNIONPAY_NAME, KEYS, end).sign(paid);

        reported(unionPay.verify(UnionPayFixture.raw(callback)));
        unionPay.advance(Duration.ofSeconds(60));
        reported(unionPay.verify(UnionPayFixture.raw(callback)));
        unionPay.advance(Duration.ofSeconds(1));
        assertRefused(callback, "expired");
    }

    @Test
    void aVerdictEndsWithTheIntermediateAndHoldsOnlyForTheAccountThatTrustsIt() {
        Holder second = Parties.ROOT.issueAuthority(
                "Second TEST", KEYS, unionPay.clock().instant().plusSeconds(60));
        RawRequest callback =
                UnionPayFixture.raw(second.issue(Parties.UNIONPAY_NAME, KEYS).sign(paid));
        String bundle = Parties.INTERMEDIATE.pem() + "\n" + second.pem();
        ChannelAccount trusting = new ChannelAccount(
                "trusting",
                Mode.TEST,
                unionPay.accountWith(Mode.TEST, Map.of("intermediate_certificate", bundle))
                        .credentials());

        reported(unionPay.provider().verifyCallback(trusting, callback));
        expect(CallbackOutcome.BadSignature.class, unionPay.verify(callback));
        unionPay.advance(Duration.ofSeconds(61));
        expect(CallbackOutcome.BadSignature.class, unionPay.provider().verifyCallback(trusting, callback));
    }

    @Test
    void anotherMerchantCannotDivideItsOwnCallbackIntoOneOfOurs() {
        String ours =
                "&merId=" + Parties.MER_ID + "&orderId=" + paid.get("orderId") + "&queryId=" + paid.get("queryId");
        Map<String, String> theirs = new TreeMap<>(paid);
        theirs.putAll(Map.of("merId", "777290058100002", "orderId", "theirs01", "queryId", "1", "reqReserved", ours));
        theirs = Parties.UNIONPAY.sign(theirs);
        Map<String, String> divided = new TreeMap<>(paid);
        divided.put("encoding", "UTF-8&merId=777290058100002&orderId=theirs01&queryId=1&reqReserved=");
        divided.put("signature", theirs.get("signature"));

        assertThat(Forms.unencoded(divided)).isEqualTo(Forms.unencoded(theirs));
        assertRefused(divided, "two ways");
    }

    @Test
    void theSignedReplyToAQueryForAnUnpaidOrderPaysNothing() {
        paid.put("origRespCode", "05");
        SortedMap<String, String> reply = Parties.UNIONPAY.sign(paid);

        expect(CallbackOutcome.Ignored.class, unionPay.verify(UnionPayFixture.raw(reply)));
        reply.merge("orderId", "&origRespCode=" + reply.remove("origRespCode"), String::concat);
        assertRefused(reply, "two ways");
    }

    @Test
    void aRepeatedFieldIsRefused() {
        byte[] body = ("txnAmt=1&" + Forms.encoded(paid)).getBytes(UTF_8);

        expect(CallbackOutcome.BadSignature.class, unionPay.verify(new RawRequest(Map.of(), body)));
    }

    @Test
    void aReplyCountsOnlyIfUnionPaySignedItForThisRequest() {
        QueryRequest asked = unionPay.open().snapshot();
        Map<String, String> success = Map.of(
                "respCode",
                "00",
                "origRespCode",
                "00",
                "txnType",
                "01",
                "queryId",
                "7",
                "txnAmt",
                "820",
                "reserved",
                "{a=1&b=2}");

        assertThat(onlyEvent(query(asked, Parties.UNIONPAY, success, Map.of())).receiptId())
                .isEqualTo("7");
        assertThat(List.of(
                        query(asked, null, success, Map.of()),
                        query(asked, null, success, Map.of("respCode", "34")),
                        query(asked, Parties.MERCHANT, success, Map.of()),
                        query(asked, Parties.UNIONPAY, success, Map.of("merId", "777290058100002")),
                        query(asked, Parties.UNIONPAY, success, Map.of("orderId", "another01")),
                        query(asked, Parties.UNIONPAY, success, Map.of("txnTime", "20240101000000")),
                        query(asked, Parties.UNIONPAY, success, Map.of("txnType", "04")),
                        query(asked, Parties.UNIONPAY, success, Map.of("txnAmt", "8.20")),
                        query(asked, Parties.UNIONPAY, success, Map.of("respCode", "37"))))
                .hasOnlyElementsOfType(QueryOutcome.Unknown.class);
    }

    private QueryOutcome query(
            QueryRequest asked, Holder signer, Map<String, String> fields, Map<String, String> changes) {
        Map<String, String> reply = new HashMap<>(fields);
        reply.putAll(changes);
        return unionPay.askScripted(signer, _ -> reply, provider -> provider.query(asked));
    }

    private void assertRefused(Map<String, String> callback, String reason) {
        assertThat(expect(CallbackOutcome.BadSignature.class, unionPay.verify(UnionPayFixture.raw(callback)))
                        .reason())
                .contains(reason);
    }
}
