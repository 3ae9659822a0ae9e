package io.paystream.channels.statement;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date in the spellings of spreadsheets. One that can be read two ways needs the day or a hint. */
final class Dates {
    private static final String[] ORDERS = {"dmy", "mdy", "ymd"};
    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d{2})(\\d{2})");
    private static final Pattern PARTS =
            Pattern.compile("(\\d{1,4}|[A-Z]{3,9})[-/. 年]+(\\d{1,2}|[A-Z]{3,9})[-/., 月]+(\\d{1,4})日?");

    private final @Nullable String order;
    private final @Nullable LocalDate day;

    Dates(Hints hints, @Nullable LocalDate day) {
        this.order = hints.choice(Hints.DATE_ORDER, ORDERS).orElse(null);
        this.day = day;
    }

    /** Reads the part of the cell that is {@code text}, in upper case. */
    LocalDate read(Cell cell, String text) {
        Matcher parts = (COMPACT.matcher(text).matches() ? COMPACT : PARTS).matcher(text);
        List<LocalDate> readings = new ArrayList<>();
        if (parts.matches()) {
            for (String candidate : ordersFor(parts)) {
                reading(parts, candidate)
                        .filter(date -> !readings.contains(date))
                        .ifPresent(readings::add);
            }
        }
        if (readings.isEmpty()) {
            throw cell.refusal("is not a date and time" + (order == null ? "" : " in the order " + order));
        }
        if (readings.size() == 1) {
            return readings.getFirst();
        }
        List<LocalDate> near = readings.stream().filter(this::isNearTheDay).toList();
        if (near.size() == 1) {
            return near.getFirst();
        }
        throw cell.refusal("may be " + readings.get(0) + " or " + readings.get(1) + ". Set the hint " + Hints.DATE_ORDER
                + " to dmy, mdy or ymd");
    }

    private List<String> ordersFor(Matcher parts) {
        String first = parts.group(1);
        if (!Character.isDigit(first.charAt(0))) {
            return List.of("mdy");
        }
        if (first.length() == 4) {
            return List.of("ymd");
        }
        return order == null ? List.of(ORDERS) : List.of(order);
    }

    private static Optional<LocalDate> reading(Matcher parts, String order) {
        String year = parts.group(order.indexOf('y') + 1);
        String dayOfMonth = parts.group(order.indexOf('d') + 1);
        if ((year.length() != 2 && year.length() != 4) || dayOfMonth.length() > 2) {
            return Optional.empty();
        }
        try {
            int fullYear = Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0);
            int month = month(parts.group(order.indexOf('m') + 1));
            return Optional.of(LocalDate.of(fullYear, month, Integer.parseInt(dayOfMonth)));
        } catch (NumberFormatException | DateTimeException _) {
            return Optional.empty();
        }
    }

    private static int month(String text) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(text)) {
                return month.getValue();
            }
        }
        return Integer.parseInt(text);
    }

    private boolean isNearTheDay(LocalDate date) {
        return day != null && Math.abs(ChronoUnit.DAYS.between(day, date)) <= 1;
    }
}
