package io.paystream.api.checkout;

import io.paystream.core.channel.Account;
import io.paystream.core.common.Refusal;
import io.paystream.core.followup.Closings;
import io.paystream.core.merchant.Merchants;
import io.paystream.core.order.CheckoutLinks;
import io.paystream.core.order.Order;
import io.paystream.core.order.OrderTerms;
import io.paystream.core.order.Wish;
import io.paystream.core.routing.Routing;
import io.paystream.provider.BankOffering;
import io.paystream.provider.Payer;
import io.paystream.provider.PayerIdentifying;
import io.paystream.provider.PaymentProvider;
import io.paystream.provider.RenderType;
import io.paystream.provider.Scene;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The methods that can take an order from this browser, each in the scene that suits it. */
@Component
final class Offers {
    /** @param accounts those that routing would use, the best first */
    record Offer(PaymentProvider provider, Scene scene, List<Account> accounts) {
        String method() {
            return provider.method();
        }

        boolean needsOpenid() {
            return provider.capabilities().payerNeeds().get(scene) == Payer.Detail.OPENID;
        }

        /** Only those that every account has, since routing chooses among them afterwards. */
        List<String> banks() {
            return provider instanceof BankOffering offering
                    ? offering.banks(accounts.getFirst().access(), scene).stream()
                            .filter(bank -> accounts.stream()
                                    .allMatch(account -> offering.banks(account.access(), scene)
                                            .contains(bank)))
                            .toList()
                    : List.of();
        }

        Wish wish(Visit visit, @Nullable String bank) {
            boolean needsIp = provider.capabilities().payerNeeds().get(scene) == Payer.Detail.IP;
            return new Wish(
                    method(), scene, new Payer(null, needsIp ? visit.ip() : null, bank), Wish.Origin.CHECKOUT, null);
        }
    }

    // Routing asks only whether a detail is there. The real ones are learned once the payer has chosen.
    private static final Payer ANYBODY = new Payer("", "", null);

    private final Routing routing;
    private final Merchants merchants;
    private final CheckoutLinks links;

    Offers(Routing routing, Merchants merchants, CheckoutLinks links) {
        this.routing = routing;
        this.merchants = merchants;
        this.links = links;
    }

    /** @param runsScripts the browser has shown that it could run a channel's fields within our page */
    List<Offer> of(Order order, Visit visit, boolean runsScripts, Instant now) {
        return includingBlocked(order, visit, runsScripts, now).stream()
                .filter(offer -> !visit.blocks(offer.method()))
                .toList();
    }

    /** Whether a method would take the order, were it not for this browser. */
    boolean anyIsBlocked(Order order, Visit visit, Instant now) {
        return includingBlocked(order, visit, false, now).stream().anyMatch(offer -> visit.blocks(offer.method()));
    }

    private List<Offer> includingBlocked(Order order, Visit visit, boolean runsScripts, Instant now) {
        OrderTerms terms = order.terms();
        if (Closings.obstacleToRetry(order).isPresent()
                || !merchants.get(terms.merchantId()).approved()) {
            return List.of();
        }
        return routing.providersFor(terms.merchantId(), terms.mode()).stream()
                .flatMap(provider -> scenes(provider, visit, runsScripts).stream()
                        .map(scene -> new Offer(provider, scene, accounts(terms, provider, scene, now)))
                        .map(offer -> offer.needsOpenid() ? identifying(offer, terms) : offer)
                        .filter(offer -> !offer.accounts().isEmpty())
                        .limit(1))
                .sorted(Comparator.comparing(offer -> !visit.isInBrowserOf(offer.provider())))
                .toList();
    }

    /** The best first. */
    private static List<Scene> scenes(PaymentProvider provider, Visit visit, boolean runsScripts) {
        if (visit.isInBrowserOf(provider)) {
            return List.of(Scene.JSAPI, Scene.QR);
        }
        List<Scene> plain =
                visit.isOnPhone() ? List.of(Scene.H5, Scene.PAGE, Scene.QR) : List.of(Scene.PAGE, Scene.QR, Scene.H5);
        return runsScripts && provider.capabilities().renderTypes().contains(RenderType.CLIENT_SECRET)
                ? Stream.concat(Stream.of(Scene.JSAPI), plain.stream()).toList()
                : plain;
    }

    private List<Account> accounts(OrderTerms terms, PaymentProvider provider, Scene scene, Instant now) {
        try {
            return routing.candidates(terms, new Wish(provider.method(), scene, ANYBODY), now).stream()
                    .map(Routing.Candidate::account)
                    .toList();
        } catch (Refusal _) {
            return List.of();
        }
    }

    private Offer identifying(Offer offer, OrderTerms terms) {
        return new Offer(
                offer.provider(),
                offer.scene(),
                offer.accounts().stream()
                        .filter(account -> offer.provider() instanceof PayerIdentifying channel
                                && channel.authorizationUrl(account.access(), links.of(terms), "")
                                        .isPresent())
                        .toList());
    }
}
