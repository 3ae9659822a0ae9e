package io.paystream.channels.unionpay;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.ChannelUrls;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.channels.time.BeijingTime;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.StatementCalendar;
import io.paystream.provider.statement.StatementReader;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import okhttp3.Request;
import okhttp3.Response;

/** Fetches a clearing day's zip, which comes deflated and in Base64 inside one signed reply. */
final class StatementDownload {
    static final StatementCalendar CALENDAR =
            new StatementCalendar(BeijingTime.ZONE, Duration.ofHours(1), Duration.ofHours(10));

    /** UnionPay has one code for a file that is late and for a day without trades. Only time tells them apart. */
    static final Duration LATEST_ARRIVAL = Duration.ofDays(2);

    /** A request names no year, so near a year's age it could bring a later day's file. */
    private static final Duration OLDEST = Duration.ofDays(360);

    private static final int MAX_REPLY_BYTES = 64 << 20;
    private static final String NO_FILE = "98";
    private static final Set<String> NOT_ALLOWED = Set.of("31", "32");
    private static final DateTimeFormatter MONTH_AND_DAY = DateTimeFormatter.ofPattern("MMdd");

    private final ChannelUrls fileBase;
    private final Gateway gateway;
    private final Clock clock;

    StatementDownload(ChannelUrls fileBase, Gateway gateway, Clock clock) {
        this.fileBase = fileBase;
        this.gateway = gateway;
        this.clock = clock;
    }

    FetchOutcome fetch(Merchant merchant, LocalDate day, OutputStream into) throws IOException {
        Duration age = Duration.between(CALENDAR.endOf(day), clock.instant());
        if (age.isNegative()) {
            return new FetchOutcome.NotReady();
        }
        if (age.compareTo(OLDEST) > 0) {
            return new FetchOutcome.Unavailable("UnionPay cannot be asked for a day more than 360 days ago");
        }
        try {
            Optional<Message> answer = ask(merchant, day);
            if (answer.isEmpty()) {
                return new FetchOutcome.Unavailable("UnionPay's reply is larger than 64 MiB");
            }
            Message reply = answer.get();
            String code = reply.code("respCode");
            if (code.equals(NO_FILE)) {
                return age.compareTo(LATEST_ARRIVAL) < 0 ? new FetchOutcome.NotReady() : new FetchOutcome.NoTrades();
            }
            if (!code.equals(Transaction.OK)) {
                String refusal = "UnionPay refused the download with code " + code;
                return NOT_ALLOWED.contains(code)
                        ? new FetchOutcome.Unavailable(refusal)
                        : new FetchOutcome.Unknown(refusal);
            }
            inflate(reply.get("fileContent"), into);
            return new FetchOutcome.Fetched(
                    merchant.merId() + "_" + DateTimeFormatter.BASIC_ISO_DATE.format(day) + ".zip");
        } catch (NoAnswerException e) {
            return new FetchOutcome.Unknown(e.reason());
        } catch (UnreadableMessageException e) {
            return new FetchOutcome.Unknown(Gateway.unreadable(e));
        }
    }

    /** Empty if the reply is too large to hold, as it must be held until its signature is checked. */
    private Optional<Message> ask(Merchant merchant, LocalDate day) throws NoAnswerException {
        Map<String, String> fields = Map.of(
                "txnType", "76",
                "txnSubType", "01",
                "bizType", "000000",
                "fileType", "00",
                "settleDate", MONTH_AND_DAY.format(day),
                "txnTime", BeijingTime.format(clock.instant()));
        Request request =
                Gateway.post(merchant, fileBase.of(merchant.account().mode()).orElseThrow() + "/", fields);
        try (Response response = ChannelHttp.DOWNLOADS.newCall(request).execute()) {
            byte[] body = response.body().byteStream().readNBytes(MAX_REPLY_BYTES + 1);
            return body.length > MAX_REPLY_BYTES
                    ? Optional.empty()
                    : Optional.of(gateway.answering(
                            merchant, fields, List.of("settleDate"), Gateway.read(response.code(), body)));
        } catch (IOException e) {
            throw new NoAnswerException(ChannelHttp.cause("UnionPay", e));
        }
    }

    /** Not an inflating stream, whose failures could not be told from those of {@code into}. */
    private static void inflate(String content, OutputStream into) throws IOException, UnreadableMessageException {
        var inflater = new Inflater();
        try {
            inflater.setInput(Base64.getMimeDecoder().decode(content));
            byte[] buffer = new byte[64 << 10];
            while (!inflater.finished()) {
                int length = inflater.inflate(buffer);
                if ((length == 0 && !inflater.finished())
                        || inflater.getBytesWritten() > StatementReader.MAX_UNPACKED_BYTES) {
                    throw new UnreadableMessageException("fileContent", "is cut short or too large");
                }
                into.write(buffer, 0, length);
            }
        } catch (DataFormatException | IllegalArgumentException _) {
            throw new UnreadableMessageException("fileContent", "is not deflated data in Base64");
        } finally {
            inflater.end();
        }
    }
}
