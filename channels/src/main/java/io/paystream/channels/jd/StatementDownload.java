package io.paystream.channels.jd;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.NoAnswerException;
import io.paystream.channels.time.BeijingTime;
import io.paystream.provider.statement.FetchOutcome;
import io.paystream.provider.statement.StatementCalendar;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import okhttp3.FormBody;
import okhttp3.Request;
import okhttp3.Response;

/** Fetches a day's zip of orders. It is not signed, so TLS alone vouches for it. */
final class StatementDownload {
    static final StatementCalendar CALENDAR =
            new StatementCalendar(BeijingTime.ZONE, Duration.ZERO, Duration.ofHours(10));

    /** JD has one code for a file that is late and for one that will never be. Only time tells them apart. */
    static final Duration LATEST_ARRIVAL = Duration.ofDays(2);

    private static final String OK = "0000";
    private static final byte[] ZIP = {'P', 'K'};

    private final Addresses addresses;
    private final Clock clock;

    StatementDownload(Addresses addresses, Clock clock) {
        this.addresses = addresses;
        this.clock = clock;
    }

    FetchOutcome fetch(Merchant merchant, LocalDate day, OutputStream into) throws IOException {
        Optional<String> url = addresses.statements(merchant.account().mode());
        Optional<String> key = merchant.statementKey();
        if (url.isEmpty()) {
            return new FetchOutcome.Unavailable("PAYSTREAM_CHANNELS_JD_TEST_FILE_BASE is not set");
        }
        if (key.isEmpty()) {
            return new FetchOutcome.Unavailable("The account has no " + Merchant.STATEMENT_KEY);
        }
        Duration age = Duration.between(CALENDAR.endOf(day), clock.instant());
        if (age.isNegative()) {
            return new FetchOutcome.NotReady();
        }
        String name = DateTimeFormatter.BASIC_ISO_DATE.format(day) + "ordercreate_" + merchant.number() + ".zip";
        String data = Base64.getEncoder()
                .encodeToString(("{\"name\":\"" + name + "\",\"path\":\"0001/0001\"}").getBytes(UTF_8));
        FormBody form = new FormBody.Builder()
                .add("owner", merchant.statementOwner())
                .add("data", data)
                .add("md5", Cryptography.hexDigest("MD5", data + key.get()))
                .build();
        try (Response response =
                send(new Request.Builder().url(url.get()).post(form).build())) {
            String code = Objects.requireNonNullElse(response.header("Return-Code"), OK);
            if (response.code() != 200) {
                return new FetchOutcome.Unknown("JD Pay answered with HTTP " + response.code());
            }
            if (!code.equals(OK)) {
                return refusal(code, age);
            }
            copyZip(response.body().byteStream(), into);
            return new FetchOutcome.Fetched(name);
        } catch (NoAnswerException e) {
            return new FetchOutcome.Unknown(e.reason());
        }
    }

    private static FetchOutcome refusal(String code, Duration age) {
        return switch (code) {
            case "00124" ->
                age.compareTo(LATEST_ARRIVAL) < 0 ? new FetchOutcome.NotReady() : new FetchOutcome.NoTrades();
            case "00111" ->
                new FetchOutcome.Unavailable("JD Pay does not let this merchant download. Check "
                        + Merchant.STATEMENT_KEY + " and " + Merchant.STATEMENT_OWNER);
            case "00112" -> new FetchOutcome.Unavailable("JD Pay does not let this server's IP address download");
            default ->
                new FetchOutcome.Unknown(
                        "JD Pay refused the download" + (code.matches("\\w{1,16}") ? " with code " + code : ""));
        };
    }

    private static Response send(Request request) throws NoAnswerException {
        try {
            return ChannelHttp.DOWNLOADS.newCall(request).execute();
        } catch (IOException e) {
            throw new NoAnswerException(ChannelHttp.cause("JD Pay", e));
        }
    }

    /** Not {@code transferTo}, whose failures to read could not be told from failures to write. */
    private static void copyZip(InputStream file, OutputStream into) throws IOException, NoAnswerException {
        byte[] piece = read(file, ZIP.length);
        if (!Arrays.equals(piece, ZIP)) {
            throw new NoAnswerException("JD Pay's reply is not a zip file");
        }
        for (; piece.length > 0; piece = read(file, 64 << 10)) {
            into.write(piece);
        }
    }

    private static byte[] read(InputStream file, int length) throws NoAnswerException {
        try {
            return file.readNBytes(length);
        } catch (IOException e) {
            throw new NoAnswerException(ChannelHttp.cause("JD Pay", e));
        }
    }
}
