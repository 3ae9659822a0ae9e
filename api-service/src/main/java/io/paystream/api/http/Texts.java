package io.paystream.api.http;

import io.paystream.core.common.Refusal;
import io.paystream.core.db.Names;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Checks on text from a body, a path or a query string. */
public final class Texts {
    private static final int MAX_NAME_SHOWN = 100;

    private Texts() {}

    public static String checked(String field, String text, int maxLength) {
        if (text.isBlank()) {
            throw Refusal.invalid(field, "must not be empty");
        }
        if (text.codePointCount(0, text.length()) > maxLength) {
            throw Refusal.invalid(field, "must be at most " + maxLength + " characters");
        }
        return storable(field, text);
    }

    /** Postgres refuses a NUL, and half a surrogate pair would be stored as a question mark. */
    static String storable(String field, String text) {
        for (int i = 0; i < text.length(); ) {
            int character = text.codePointAt(i);
            if (character == 0) {
                throw Refusal.invalid(field, "must not contain a NUL character");
            }
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                throw Refusal.invalid(field, "must not contain half of a surrogate pair");
            }
            i += Character.charCount(character);
        }
        return text;
    }

    static <E extends Enum<E>> E choice(String field, String text, Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            if (Names.of(constant).equals(text)) {
                return constant;
            }
        }
        throw Refusal.invalid(
                field,
                "must be one of "
                        + Arrays.stream(type.getEnumConstants()).map(Names::of).collect(Collectors.joining(", ")));
    }

    static Instant time(String field, String text) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(text);
            if (time.getYear() >= 1970 && time.getYear() < 9000) {
                return time.toInstant().truncatedTo(ChronoUnit.MICROS);
            }
        } catch (DateTimeParseException _) {
            // Refused below.
        }
        throw Refusal.invalid(
                field, "must be an RFC 3339 time since 1970 with its offset, such as 2027-01-31T00:00:00Z");
    }

    public static LocalDate day(String field, String text) {
        try {
            LocalDate day = LocalDate.parse(text);
            if (day.getYear() >= 1970 && day.getYear() < 9000) {
                return day;
            }
        } catch (DateTimeParseException _) { // Refused below.
        }
        throw Refusal.invalid(field, "must be a date such as 2027-01-31");
    }

    static URI webUrl(String field, String text) {
        try {
            var url = new URI(text);
            boolean web = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            if (web
                    && url.getHost() != null
                    && url.getUserInfo() == null
                    && url.getPort() <= 65_535
                    && url.getPort() != 0) {
                return url;
            }
        } catch (URISyntaxException e) {
            throw Refusal.invalid(field, "is not a URL: " + e.getReason() + " at position " + e.getIndex());
        }
        throw Refusal.invalid(field, "must be an http or https URL with a valid host and port, and no user name");
    }

    /** A misspelt name may concern money, so it is refused and not ignored. */
    static void requireKnown(String prefix, Collection<String> given, String... known) {
        List<String> allowed = Arrays.asList(known);
        for (String name : given) {
            if (!allowed.contains(name)) {
                String field = prefix + name.substring(0, Math.min(name.length(), MAX_NAME_SHOWN));
                String takes = known.length == 0 ? "none" : String.join(", ", known);
                throw new Refusal(400, "unknown_field", field, field + " is not known here. This takes: " + takes);
            }
        }
    }
}
