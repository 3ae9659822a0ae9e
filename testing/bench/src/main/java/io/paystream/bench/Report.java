package io.paystream.bench;

import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gathers the results into one table, and shows progress meanwhile. */
final class Report {
    private record Row(String name, String value, String note) {}

    private final Options options;
    private final PrintStream progress;
    private final List<Row> rows = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private OptionalDouble baseline = OptionalDouble.empty();

    Report(Options options, PrintStream progress) {
        this.options = options;
        this.progress = progress;
    }

    static String whole(double number) {
        return String.format(Locale.ROOT, "%,.0f", number);
    }

    static String seconds(Duration duration) {
        return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0)
                .replace(".0 s", " s");
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    void progress(String line) {
        progress.println(line);
    }

    void progressOfRun(String what, int run, double perSecond) {
        progress(what + ", run " + run + " of " + options.runs() + ": " + whole(perSecond) + " a second");
    }

    void row(String name, String value, String note) {
        rows.add(new Row(name, value, note));
    }

    void baseline(List<Double> runs) {
        rate("Postgres baseline", runs);
        baseline = OptionalDouble.of(median(runs));
    }

    void rate(String name, List<Double> runs) {
        double median = median(runs);
        String ratio = baseline.isPresent() ? ratio(median, baseline.getAsDouble()) + " baseline; " : "";
        row(name, whole(median) + "/s", ratio + "runs " + each(runs, Report::whole));
    }

    void latency(String name, double p50Micros, double p99Micros, long samples) {
        row(name, millis(p50Micros), "p50; p99 " + millis(p99Micros) + "; " + whole((double) samples) + " timed");
    }

    /** Shows the worst few of many times, and their median. */
    void slowest(String what, Map<String, Double> micros, String note) {
        row(what + ", slowest of " + micros.size(), millis(Collections.max(micros.values())), note);
        micros.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(8)
                .forEach(each -> row("  " + each.getKey(), millis(each.getValue()), ""));
        row("  the median one", millis(median(List.copyOf(micros.values()))), "");
    }

    /** A rate that the baseline is no yardstick for. */
    void plainRate(String name, List<Double> runs, String note) {
        row(name, whole(median(runs)) + "/s", note + "; runs " + each(runs, Report::whole));
    }

    static <T> String each(List<T> values, Function<T, String> format) {
        return values.stream().map(format).collect(Collectors.joining(" / "));
    }

    static String ratio(double figure, double yardstick) {
        return String.format(Locale.ROOT, "%.2fx", figure / yardstick);
    }

    static String megabytes(long bytes) {
        return whole(bytes / (double) (1 << 20)) + " MB";
    }

    static String millis(double micros) {
        return String.format(Locale.ROOT, "%,.2f ms", micros / 1000);
    }

    void fail(String reason) {
        failures.add(reason);
        progress("Failed: " + reason);
    }

    boolean everyRunCounted() {
        return failures.isEmpty();
    }

    void printTo(PrintStream out) {
        out.println(Runtime.getRuntime().availableProcessors() + " cores, JDK " + Runtime.version() + ", "
                + System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                + System.getProperty("os.arch"));
        out.println(options.connections() + " connections, at most " + whole(options.maxUnfinished()) + " unfinished, "
                + seconds(options.warmUp()) + " warm-up, median of " + options.runs() + " x "
                + seconds(options.runDuration()));
        out.println();
        int nameWidth = rows.stream().mapToInt(row -> row.name().length()).max().orElse(0);
        int valueWidth =
                rows.stream().mapToInt(row -> row.value().length()).max().orElse(0);
        for (Row row : rows) {
            String gap = " "
                    .repeat(nameWidth
                            - row.name().length()
                            + 2
                            + valueWidth
                            - row.value().length());
            out.println((row.name() + gap + row.value() + "  " + row.note()).stripTrailing());
        }
        failures.forEach(reason -> out.println("FAILED: " + reason));
        out.flush();
    }
}
