package io.paystream.bench;

import java.util.List;

/** Spreads whole payments over many merchants, each with its own key and endpoint, against one merchant's just before. */
final class MerchantsScenario {
    private static final int MERCHANTS = 1000;

    private final Shop shop;
    private final Options options;
    private final Report report;
    private final Audit audit;

    MerchantsScenario(Shop shop, Options options, Report report, Audit audit) {
        this.shop = shop;
        this.options = options;
        this.report = report;
        this.audit = audit;
    }

    void run() {
        Shop market = shop.another(options.connections());
        report.progress("Registering " + Report.whole(MERCHANTS) + " merchants");
        for (int merchant = 1; merchant < MERCHANTS; merchant++) {
            market.addMerchant();
        }
        List<Double> alone = measure(shop, "One merchant");
        List<Double> spread = measure(market, Report.whole(MERCHANTS) + " merchants");
        report.plainRate(
                "Whole payments, " + Report.whole(MERCHANTS) + " merchants",
                spread,
                Report.ratio(Report.median(spread), Report.median(alone)) + " one merchant's");
        market.removeEndpoints();
    }

    private List<Double> measure(Shop seller, String name) {
        var load = new PaymentLoad(seller, options, report);
        load.keepUp(options.warmUp().dividedBy(9));
        List<Double> rates = load.measure(name);
        load.drain();
        audit.requireClean("merchants", seller);
        return rates;
    }
}
