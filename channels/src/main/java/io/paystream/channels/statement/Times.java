package io.paystream.channels.statement;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times as channels write them and spreadsheets respell them. A spreadsheet may have dropped the seconds. */
public final class Times {
    public static final ZoneOffset CHINA = ZoneOffset.ofHours(8);
    static final String TIME_ZONE = "time_zone";

    private static final String USUAL_SHAPE = "0000-00-00 00:00:00";
    private static final int MAX_CHARACTERS = 64;
    private static final int NANO_DIGITS = 9;
    private static final LocalDateTime SERIAL_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final BigDecimal SECONDS_A_DAY = BigDecimal.valueOf(86_400);
    private static final Pattern SERIAL = Pattern.compile("[3-7]\\d{4}([.,]\\d+)?");
    private static final Pattern UNIX = Pattern.compile("1\\d{9}(\\d{3})?");
    private static final Pattern COMPACT = Pattern.compile("(\\d{8})[ T]?(\\d{2})(\\d{2})(\\d{2})");
    private static final Pattern DATE_AND_TIME = Pattern.compile("(?<date>.+?)(?:,? +|T)(?<chinese>[上下]午 ?)?"
            + "(?<hour>\\d{1,2}):(?<minute>\\d{2})(?::(?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)?"
            + " ?(?<half>[AP]M)? ?(?<offset>Z|UTC|GMT|(?:UTC|GMT)?[+-]\\d{1,2}(?::?\\d{2})?)?");

    private final @Nullable ZoneId zone;
    private final Dates dates;

    /**
     * Reads one file's times.
     *
     * @param zone of a time that names none; without one, such a time is refused
     * @param day the statement's, which settles a date such as 1/2/2024
     */
    public Times(Hints hints, @Nullable ZoneId zone, @Nullable LocalDate day) {
        this.zone = zone;
        this.dates = new Dates(hints, day);
    }

    public Instant read(Cell cell) {
        try {
            Instant usual = usual(cell);
            return usual != null ? usual : respelt(cell);
        } catch (DateTimeException _) {
            throw cell.refusal("is not a date and time");
        }
    }

    /** What nearly every cell holds: 2024-01-31 10:00:00, or the same in RFC 3339 and UTC. */
    private @Nullable Instant usual(Cell cell) {
        String text = cell.text();
        int length = USUAL_SHAPE.length();
        if (text.length() < length) {
            return null;
        }
        for (int i = 0; i < length; i++) {
            char found = text.charAt(i);
            char shape = USUAL_SHAPE.charAt(i);
            if (!(shape == '0' ? isDigit(found) : found == shape || (shape == ' ' && found == 'T'))) {
                return null;
            }
        }
        LocalDateTime time = LocalDateTime.of(
                Integer.parseInt(text, 0, 4, 10),
                Integer.parseInt(text, 5, 7, 10),
                Integer.parseInt(text, 8, 10, 10),
                Integer.parseInt(text, 11, 13, 10),
                Integer.parseInt(text, 14, 16, 10),
                Integer.parseInt(text, 17, 19, 10));
        if (text.length() == length) {
            return local(cell, time);
        }
        int end = length;
        if (text.charAt(end) == '.') {
            do {
                end++;
            } while (end < text.length() && end <= length + NANO_DIGITS && isDigit(text.charAt(end)));
            time = time.withNano(nanos(text.substring(length + 1, end)));
        }
        return end == text.length() - 1 && text.charAt(end) == 'Z' ? time.toInstant(ZoneOffset.UTC) : null;
    }

    private Instant respelt(Cell cell) {
        if (cell.text().length() > MAX_CHARACTERS) {
            throw cell.refusal("is not a date and time");
        }
        String text = Normalizer.normalize(cell.text(), Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
        if (SERIAL.matcher(text).matches()) {
            BigDecimal seconds = new BigDecimal(text.replace(',', '.')).multiply(SECONDS_A_DAY);
            return local(
                    cell,
                    SERIAL_ZERO.plusSeconds(
                            seconds.setScale(0, RoundingMode.HALF_UP).longValueExact()));
        }
        if (UNIX.matcher(text).matches()) {
            long number = Long.parseLong(text);
            return text.length() == 10 ? Instant.ofEpochSecond(number) : Instant.ofEpochMilli(number);
        }
        Matcher compact = COMPACT.matcher(text);
        Matcher parts = DATE_AND_TIME.matcher(compact.matches() ? compact.replaceFirst("$1 $2:$3:$4") : text);
        if (!parts.matches()) {
            return local(cell, dates.read(cell, text).atStartOfDay());
        }
        LocalDateTime time = dates.read(cell, parts.group("date")).atTime(timeOfDay(parts));
        String offset = parts.group("offset");
        return offset == null
                ? local(cell, time)
                : time.atZone(ZoneId.of(offset)).toInstant();
    }

    private static LocalTime timeOfDay(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half") != null ? parts.group("half") : parts.group("chinese");
        if (half != null) {
            if (hour > 12) {
                throw new DateTimeException("A half of the day has 12 hours");
            }
            hour = hour % 12 + (half.startsWith("P") || half.startsWith("下") ? 12 : 0);
        }
        String second = parts.group("second");
        String fraction = parts.group("fraction");
        return LocalTime.of(
                hour,
                Integer.parseInt(parts.group("minute")),
                second == null ? 0 : Integer.parseInt(second),
                fraction == null ? 0 : nanos(fraction));
    }

    private Instant local(Cell cell, LocalDateTime time) {
        if (zone == null) {
            throw cell.refusal("names no time zone. Set the hint " + TIME_ZONE + ", such as to Asia/Shanghai or UTC");
        }
        return time.atZone(zone).toInstant();
    }

    private static int nanos(String fraction) {
        return Integer.parseInt(fraction + "0".repeat(NANO_DIGITS - fraction.length()));
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
