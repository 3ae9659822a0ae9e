package io.paystream.channels.statement;

import static io.paystream.channels.statement.Statements.brief;
import static io.paystream.channels.statement.Statements.expecting;
import static io.paystream.channels.statement.Statements.hints;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.provider.statement.ReadOptions;
import io.paystream.provider.statement.StatementReader;
import io.paystream.provider.statement.StatementRow;
import io.paystream.provider.statement.UnreadableStatementException;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import org.junit.jupiter.api.Test;

/** What every reader promises, shown on a statement of {@link #DAY} that each one's test supplies. */
public abstract class StatementCases {
    protected static final LocalDate DAY = LocalDate.of(2024, 3, 2);

    protected final StatementReader reader;
    protected final String owner;
    protected final String text;
    private final Charset charset;

    protected StatementCases(String name, String owner, String text, Charset charset) {
        this.reader = ServiceLoader.load(StatementReader.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(candidate -> candidate.names().contains(name))
                .findFirst()
                .orElseThrow();
        this.owner = owner;
        this.text = text;
        this.charset = charset;
    }

    /** As {@link Statements#brief} spells them. */
    protected abstract List<String> expectedRows();

    /** This text, packed as the channel packs it. */
    protected abstract byte[] archive(byte[] content);

    /** The file in which this text meets its totals. */
    protected byte[] withTotals(byte[] content) {
        return content;
    }

    /** What an operator adds for a format that has no totals. */
    protected Map<String, String> totalsAsHints() {
        return Map.of();
    }

    /** What the totals vouch for. Nothing in a text file vouches for an id or a time. */
    protected abstract Object vouchedFor(StatementRow row);

    @Test
    void isReadAloneOrPacked() {
        assertThat(brief(read(bytes(text), ReadOptions.NONE))).isEqualTo(expectedRows());
        assertThat(brief(read(archive(bytes(text)), expecting(owner, DAY)))).isEqualTo(expectedRows());
    }

    @Test
    void anotherAccountsOrDaysFileIsRefused() {
        byte[] file = archive(bytes(text));

        assertThat(Statements.refusal(reader, file, expecting("42", DAY))).contains("another account", owner, "42");
        assertThat(Statements.refusal(reader, file, expecting(owner, DAY.plusDays(1))))
                .contains("another day", "2024-03-02", "2024-03-03");
    }

    @Test
    void aByteOrderMarkOrAHintOverridesTheEncoding() {
        assertThat(brief(read(("\uFEFF" + text).getBytes(UTF_8), ReadOptions.NONE)))
                .isEqualTo(expectedRows());
        assertThat(brief(read(text.getBytes(UTF_16), ReadOptions.NONE))).isEqualTo(expectedRows());
        assertThat(brief(read(text.getBytes(Charset.forName("UTF-16LE")), hints("encoding=UTF-16LE"))))
                .isEqualTo(expectedRows());
    }

    @Test
    void bytesThatDoNotDecodeAreRefusedWithTheHintsName() {
        byte[] file = bytes(text);
        file[file.length / 2] = (byte) 0xFF;

        assertThat(Statements.refusal(reader, file, ReadOptions.NONE)).contains("hint encoding");
    }

    @Test
    void lineEndsAndEmptyLinesChangeNothing() {
        assertReadsTheSame(text.replace("\n", "\r\n"));
        assertReadsTheSame(text.replace("\n", "\r"));
        assertReadsTheSame(text.replace("\n", "\n  \n"));
    }

    @Test
    void anEmptyFileOrAnUnknownHintIsRefused() {
        assertThat(refusal("")).isEqualTo("The file is empty");
        assertThat(Statements.refusal(reader, bytes(text), hints("encodng=GBK")))
                .contains("no hint \"encodng\"", "encoding");
    }

    @Provide
    protected Arbitrary<Integer> places() {
        return Arbitraries.integers().between(0, 1 << 20).withDistribution(RandomDistribution.uniform());
    }

    @Property(seed = "1", tries = 150)
    void aCutOffFileIsRefusedOrReadsTheSame(@ForAll("places") int place, @ForAll boolean packed) {
        byte[] whole = packed ? archive(bytes(text)) : bytes(text);
        byte[] cut = Arrays.copyOf(whole, place % whole.length);

        attempt(packed ? cut : withTotals(cut))
                .ifPresent(rows -> assertThat(brief(rows)).isEqualTo(expectedRows()));
    }

    @Property(seed = "2", tries = 200)
    void aChangedArchiveIsRefusedOrReadsTheSame(@ForAll("places") int place, @ForAll byte value) {
        byte[] file = archive(bytes(text));
        file[place % file.length] = value;

        attempt(file).ifPresent(rows -> assertThat(brief(rows)).isEqualTo(expectedRows()));
    }

    @Property(seed = "3", tries = 250)
    void aChangedTextIsRefusedOrKeepsWhatItsTotalsVouchFor(@ForAll("places") int place, @ForAll("places") int choice) {
        byte[] file = bytes(text);
        List<Object> before = vouched(read(file, ReadOptions.NONE));
        byte[] likely = "0123456789,.-\"`#\t\n E".getBytes(UTF_8);
        file[place % file.length] = likely[choice % likely.length];

        attempt(withTotals(file)).ifPresent(rows -> assertThat(vouched(rows)).isEqualTo(before));
    }

    protected void assertReadsTheSame(String changed) {
        assertThat(changed).isNotEqualTo(text);
        assertThat(brief(read(bytes(changed), expecting(owner, DAY)))).isEqualTo(expectedRows());
    }

    protected List<StatementRow> read(byte[] file, ReadOptions options) {
        return Statements.read(reader, file, options);
    }

    protected String refusal(String changed) {
        return Statements.refusal(reader, bytes(changed), ReadOptions.NONE);
    }

    protected byte[] bytes(String content) {
        return content.getBytes(charset);
    }

    /** The text without the line that holds this. */
    protected String without(String part) {
        return String.join(
                        "\n", text.lines().filter(line -> !line.contains(part)).toList()) + "\n";
    }

    private List<Object> vouched(List<StatementRow> rows) {
        return rows.stream().map(this::vouchedFor).toList();
    }

    private Optional<List<StatementRow>> attempt(byte[] file) {
        try {
            return Optional.of(read(file, new ReadOptions(owner, DAY, totalsAsHints())));
        } catch (UnreadableStatementException _) {
            return Optional.empty();
        }
    }
}
