package io.paystream.channels.unionpay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.time.BeijingTime;
import io.paystream.money.Money;
import io.paystream.simulators.unionpay.Forms;
import java.time.Instant;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

class UnionPayMessagePropertiesTest {
    @Property(seed = "1", tries = 200)
    void aCallbacksValueIsDecodedOnce(@ForAll @StringLength(max = 40) String text) throws UnreadableMessageException {
        String value = new String((text + "+%25&=🍵").getBytes(UTF_8), UTF_8);

        assertThat(Message.ofCallback(Forms.encoded(Map.of("note", value)).getBytes(UTF_8))
                        .evidence())
                .isEqualTo("note=" + value);
    }

    @Property(seed = "2", tries = 300)
    void aReplyLosesNoByteOrIsRefused(
            @ForAll @StringLength(max = 12) @Chars({'a', 'b', '=', '&', '{', '}', '[', ']', '+', '%'}) String text) {
        String body = "z=" + text;
        try {
            assertThat(Message.ofReply(body.getBytes(UTF_8))
                            .evidence()
                            .chars()
                            .sorted()
                            .toArray())
                    .isEqualTo(body.chars().sorted().toArray());
        } catch (UnreadableMessageException _) {
            assertThat(text).contains("&");
        }
    }

    @Property(seed = "3", tries = 200)
    void fenComeBackAsTheyWereSent(@ForAll @LongRange(min = 1, max = Transaction.MAX_FEN) long fen)
            throws UnreadableMessageException {
        Money amount = Money.of(fen, "CNY");
        Map<String, String> sent = Transaction.PURCHASE.request("order001", Instant.EPOCH, amount, "url");

        assertThat(Message.ofReply(Forms.unencoded(sent).getBytes(UTF_8)).amount())
                .isEqualTo(amount);
    }

    @Property(seed = "4", tries = 300)
    void aTraceTimeFindsItsYearAcrossNewYearAndTheLeapDay(
            @ForAll @LongRange(max = 86_400 * 70) long sentAfter,
            @ForAll @LongRange(min = -300, max = 86_400 * 3) long paidAfter) {
        Instant sent = Instant.parse("2023-12-30T00:00:00Z").plusSeconds(sentAfter);
        Instant paid = sent.plusSeconds(paidAfter);

        assertThat(TraceTime.read(BeijingTime.format(paid).substring(4), BeijingTime.format(sent)))
                .contains(paid);
    }
}
