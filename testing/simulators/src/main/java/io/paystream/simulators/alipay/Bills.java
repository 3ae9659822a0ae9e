package io.paystream.simulators.alipay;

import io.paystream.simulators.wire.SimulatorServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Each merchant's daily trade statement: a zip of two GBK files, behind a link that lasts 30 seconds. */
final class Bills {
    static final String PATH = "/downloadBillFile.resource";
    static final Charset GBK = Charset.forName("GBK");

    private static final long FEE_PER_MILLE = 6;
    private static final Duration LINK_LIFE = Duration.ofSeconds(30);
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("yyyy年MM月dd日", Locale.ROOT);
    private static final String HEADER = "支付宝交易号,商户订单号,业务类型,商品名称,创建时间,完成时间,门店编号,门店名称,操作员,终端号,对方账户,"
            + "订单金额（元）,商家实收（元）,支付宝红包（元）,集分宝（元）,支付宝优惠（元）,商家优惠（元）,券核销金额（元）,券名称,"
            + "商家红包消费金额（元）,卡消费金额（元）,退款批次号/请求号,服务费（元）,分润（元）,备注";

    private record Day(Merchant merchant, LocalDate date) {}

    /** @param trade as it was before a refund */
    private record Row(Trade trade, Instant at, long fen, String refundNo) {
        /** Negative when charged. Refunds give it back in parts that add up. */
        long fee() {
            return fen > 0 ? -feeOn(fen) : feeOn(trade.refundedFen() - fen) - feeOn(trade.refundedFen());
        }
    }

    private record Link(Day day, Instant endsAt) {}

    private final Map<Day, Queue<Row>> rows = new ConcurrentHashMap<>();
    private final Map<String, Link> links = new ConcurrentHashMap<>();
    private final Clock clock;

    Bills(Clock clock) {
        this.clock = clock;
    }

    /** A refund is negative. */
    void add(Trade trade, Instant at, long fen, String refundNo) {
        var day = new Day(trade.order().merchant(), LocalDate.ofInstant(at, Wire.BEIJING));
        rows.computeIfAbsent(day, _ -> new ConcurrentLinkedQueue<>()).add(new Row(trade, at, fen, refundNo));
    }

    Map<String, String> link(Call call, String ownUrl) {
        Rejection.unless(call.text("bill_type").equals("trade"), "INVAILID_ARGUMENTS");
        Day day;
        try {
            day = new Day(call.merchant(), LocalDate.parse(call.text("bill_date")));
        } catch (DateTimeParseException _) {
            throw Rejection.business("INVAILID_ARGUMENTS");
        }
        Rejection.unless(day.date().isBefore(LocalDate.ofInstant(clock.instant(), Wire.BEIJING)), "BILL_NOT_EXIST");
        String query = "fileId=" + UUID.randomUUID();
        links.put(query, new Link(day, clock.instant().plus(LINK_LIFE)));
        String url = ownUrl + PATH + "?" + query;
        return rows.containsKey(day)
                ? Map.of("bill_download_url", url)
                : Map.of("bill_download_url", url, "bill_file_code", "EMPTY_DATA_WITH_BILL_FILE");
    }

    SimulatorServer.Response download(String query) {
        Link link = links.get(query);
        if (link == null || clock.instant().isAfter(link.endsAt())) {
            return SimulatorServer.Response.of(200, "text/html;charset=utf-8", "<p>链接已失效</p>");
        }
        Day day = link.day();
        List<Row> listed = List.copyOf(rows.getOrDefault(day, new ConcurrentLinkedQueue<>()));
        String name = account(day) + "_" + day.date().format(DateTimeFormatter.BASIC_ISO_DATE) + "_业务明细";
        var file = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(file, GBK)) {
            put(zip, name + "(汇总).csv", day, summary(day, listed));
            put(zip, name + ".csv", day, details(day, listed));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new SimulatorServer.Response(200, Map.of("Content-Type", "application/zip"), file.toByteArray());
    }

    private static void put(ZipOutputStream zip, String name, Day day, String text) throws IOException {
        var entry = new ZipEntry(name);
        entry.setTimeLocal(day.date().plusDays(1).atStartOfDay());
        zip.putNextEntry(entry);
        zip.write(text.replace("\n", "\r\n").getBytes(GBK));
    }

    private static String details(Day day, List<Row> listed) {
        var text = new StringBuilder(opening(day, "业务明细")).append(HEADER).append('\n');
        listed.forEach(row -> text.append(line(row)).append('\n'));
        List<Row> payments = listed.stream().filter(row -> row.fen() > 0).toList();
        List<Row> refunds = listed.stream().filter(row -> row.fen() < 0).toList();
        return text + rule("业务明细列表结束", 36)
                + "#交易合计：" + payments.size() + "笔，商家实收共" + total(payments) + "元，商家优惠共0.00元\n"
                + "#退款合计：" + refunds.size() + "笔，商家实收退款共" + total(refunds) + "元，商家优惠退款共0.00元\n"
                + exportTime(day);
    }

    private static String line(Row row) {
        Trade trade = row.trade();
        String yuan = Wire.yuan(row.fen());
        return String.join(
                ",",
                trade.tradeNo() + "\t",
                trade.order().outTradeNo() + "\t",
                row.fen() > 0 ? "交易\t" : "退款\t",
                trade.order().subject().replace(',', ' '),
                Wire.TIME.format(trade.createdAt()),
                Wire.TIME.format(row.at()),
                "\t,\t,\t,\t,*某(buy***@example.com)\t",
                yuan,
                yuan,
                "0.00,0.00,0.00,0.00,0.00,,0.00\t,0.00",
                row.refundNo() + "\t",
                Wire.yuan(row.fee()),
                "0.00,");
    }

    private static String summary(Day day, List<Row> listed) {
        long payments = listed.stream().filter(row -> row.fen() > 0).count();
        String fees = Wire.yuan(listed.stream().mapToLong(Row::fee).sum());
        return opening(day, "业务汇总") + "门店编号,门店名称,交易订单总笔数,退款订单总笔数,订单金额（元）,商家实收（元）,服务费（元）\n"
                + "合计,," + payments + "," + (listed.size() - payments) + "," + total(listed) + "," + total(listed) + ","
                + fees + "\n"
                + rule("业务汇总列表结束", 36) + exportTime(day);
    }

    private static String opening(Day day, String title) {
        return "#支付宝" + title + "查询\n#账号：[" + account(day) + "]\n#起始日期：[" + DATE.format(day.date())
                + " 00:00:00]   终止日期：[" + DATE.format(day.date().plusDays(1)) + " 00:00:00]\n" + rule(title + "列表", 40);
    }

    private static String rule(String title, int dashesAfter) {
        return "#" + "-".repeat(41) + title + "-".repeat(dashesAfter) + "\n";
    }

    /** Fixed, so that a day's file is the same whenever it is fetched. */
    private static String exportTime(Day day) {
        return "#导出时间：[" + DATE.format(day.date().plusDays(1)) + " 00:00:00]\n";
    }

    /** The seller id, followed by the code of the yuan. */
    private static String account(Day day) {
        return day.merchant().sellerId() + "0156";
    }

    private static String total(List<Row> listed) {
        return Wire.yuan(listed.stream().mapToLong(Row::fen).sum());
    }

    private static long feeOn(long fen) {
        return (fen * FEE_PER_MILLE + 500) / 1000;
    }
}
