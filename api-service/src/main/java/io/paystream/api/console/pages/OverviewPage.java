package io.paystream.api.console.pages;

import io.paystream.api.console.ui.Amounts;
import io.paystream.api.console.ui.BarChart;
import io.paystream.api.console.ui.Button;
import io.paystream.api.console.ui.Cell;
import io.paystream.api.console.ui.Link;
import io.paystream.api.console.ui.Panel;
import io.paystream.api.console.ui.Resource;
import io.paystream.api.console.ui.Show;
import io.paystream.api.console.ui.Visit;
import io.paystream.api.console.ui.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

public final class OverviewPage {
    public static final Resource RESOURCE = new Resource("overview").page("/overview", OverviewPage::panels);

    private static final Map<String, String> WHERE_TO_ACT = Map.ofEntries(
            Map.entry("money_hold", "pipeline"),
            Map.entry("approvals", "approvals?status=pending"),
            Map.entry("refunds", "refunds?status=needs_review"),
            Map.entry("payouts", "payouts?status=needs_review"),
            Map.entry("surpluses", "surpluses?status=open"),
            Map.entry("disputes", "disputes?status=open"),
            Map.entry("unbooked_disputes", "disputes?booked=false"),
            Map.entry("differences", "differences?status=open"),
            Map.entry("missing_statements", "missing-statements"),
            Map.entry("bank_payouts", "payout-files"),
            Map.entry("chain_payouts", "payouts?status=pending"),
            Map.entry("failing_endpoints", "webhook-endpoints"),
            Map.entry("dead_letters", "webhook-endpoints"),
            Map.entry("parked_records", "parked-records?status=parked"),
            Map.entry("merchants", "merchants?status=submitted"),
            Map.entry("bills", "bills?status=open"));

    private OverviewPage() {}

    private static List<Panel> panels(Visit visit) {
        String days = visit.parameter("days").orElse("7");
        JsonNode figures = visit.get("/overview", Map.of("mode", visit.mode(), "days", days));
        List<Button> periods = Stream.of("7", "30", "90")
                .map(length -> new Button(
                        visit.words().fill("overview.days", length),
                        visit.here("days", length),
                        length.equals(days) ? "quiet chosen" : "quiet",
                        null))
                .toList();
        boolean staff = visit.may("GET", "/pipeline");
        List<Panel> panels = new ArrayList<>(List.of(
                volume(visit, figures)
                        .titled(visit, "volume")
                        .withButtons(periods)
                        .sized("main"),
                attention(visit).titled(visit, "attention").sized("side"),
                channels(visit, figures).titled(visit, "success").sized(staff ? "main" : "full")));
        if (staff) {
            panels.add(PipelinePages.health(visit, visit.get("/pipeline")).sized("side"));
        }
        return panels;
    }

    /** Currencies are never added up. The busiest comes first. */
    private static Panel volume(Visit visit, JsonNode figures) {
        Map<String, List<JsonNode>> byCurrency = figures.get("volume")
                .valueStream()
                .collect(Collectors.groupingBy(
                        day -> day.get("currency").asString(), TreeMap::new, Collectors.toList()));
        List<String> currencies = byCurrency.keySet().stream()
                .sorted(Comparator.comparingLong(code -> -sum(byCurrency.getOrDefault(code, List.of()), "payments")))
                .toList();
        if (currencies.isEmpty()) {
            return Panel.of("empty", visit.words().get("overview.no_payments"));
        }
        String currency =
                visit.parameter("currency").filter(currencies::contains).orElse(currencies.getFirst());
        List<JsonNode> days = byCurrency.getOrDefault(currency, List.of());
        SortedMap<LocalDate, Long> amounts = new TreeMap<>();
        LocalDate.parse(figures.get("from").asString())
                .datesUntil(LocalDate.parse(figures.get("to").asString()).plusDays(1))
                .forEach(day -> amounts.put(day, 0L));
        days.forEach(day -> amounts.put(
                LocalDate.parse(day.get("day").asString()),
                day.get("amount_minor").asLong()));
        Words words = visit.words();
        List<Panel.Fact> totals = List.of(
                new Panel.Fact(words.label("gross"), Cell.money(sum(days, "amount_minor"), currency)),
                new Panel.Fact(words.label("payments"), Cell.of(Amounts.shown(sum(days, "payments"), 0))),
                new Panel.Fact(words.label("fees"), Cell.money(sum(days, "fee_minor"), currency)));
        return Panel.of("chart", BarChart.of(words.fill("overview.chart", currency), totals, amounts, currency))
                .withTabs(currencies.stream()
                        .map(code -> new Link(code, visit.here("currency", code), code.equals(currency)))
                        .toList());
    }

    private static Panel attention(Visit visit) {
        List<Cell> items = visit.get("/attention", Map.of("mode", visit.mode()))
                .get("data")
                .valueStream()
                .map(item -> {
                    String kind = item.get("kind").asString();
                    long count = item.get("count").asLong();
                    return Cell.of(visit.words().get("attention." + kind))
                            .to(visit.href() + "/" + WHERE_TO_ACT.get(kind))
                            .noting(count < 1000 ? Long.toString(count) : "999+");
                })
                .toList();
        return items.isEmpty() ? Panel.of("empty", visit.words().get("attention.none")) : Panel.of("tasks", items);
    }

    private static Panel channels(Visit visit, JsonNode figures) {
        return Panel.table(
                visit,
                figures.get("channels"),
                List.of(
                        Show.account(),
                        Show.word("method"),
                        Show.count("attempts"),
                        Show.count("payments"),
                        new Show("success_rate", true, OverviewPage::rate)),
                visit.words().get("overview.no_attempts"),
                List.of());
    }

    // A late payment can fall in another period than its attempt. Rounding down keeps 100% for when nothing failed.
    private static Cell rate(Visit visit, JsonNode channel) {
        long payments = channel.get("payments").asLong();
        long attempts = Math.max(payments, channel.get("attempts").asLong());
        String share = attempts == 0 ? null : Amounts.shown(payments * 1000 / attempts, 1) + "%";
        return share == null ? Cell.NONE : Cell.of(share, "number").metered(share);
    }

    private static long sum(List<JsonNode> days, String field) {
        return days.stream().mapToLong(day -> day.get(field).asLong()).reduce(0, Math::addExact);
    }
}
