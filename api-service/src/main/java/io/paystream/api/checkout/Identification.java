package io.paystream.api.checkout;

import io.paystream.core.channel.Account;
import io.paystream.core.common.Secrets;
import io.paystream.core.order.CheckoutLinks;
import io.paystream.core.order.Order;
import io.paystream.core.order.PaymentTokens;
import io.paystream.core.order.Wish;
import io.paystream.provider.Payer;
import io.paystream.provider.PayerIdentifying;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Learns a payer's openid by the channel's OAuth. Nothing is stored on the way: the state is derived from the order's
 * secret, its payment token and the account, so it is good for one attempt, on that order and that account.
 */
@Component
final class Identification {
    static final String ROUTE = "identified";

    private final CheckoutLinks links;

    Identification(CheckoutLinks links) {
        this.links = links;
    }

    String start(Order order, Offers.Offer offer, Visit visit) {
        Account account = offer.accounts().getFirst();
        String back = links.of(order.terms()) + "/" + ROUTE + visit.languageQuery();
        return ((PayerIdentifying) offer.provider())
                .authorizationUrl(account.access(), back, state(order, account))
                .orElseThrow();
    }

    /** Empty if the state is not this order's, or the channel does not honour the code. */
    Optional<Wish> finish(Order order, List<Offers.Offer> offers, String state, String code) {
        return offers.stream()
                .filter(Offers.Offer::needsOpenid)
                .flatMap(offer -> offer.accounts().stream()
                        .filter(account -> Secrets.areEqual(state(order, account), state))
                        .flatMap(account -> wish(offer, account, code).stream()))
                .findFirst();
    }

    private static Optional<Wish> wish(Offers.Offer offer, Account account, String code) {
        return ((PayerIdentifying) offer.provider())
                .openidFor(account.access(), code)
                .map(openid -> new Wish(
                        offer.method(),
                        offer.scene(),
                        new Payer(openid, null, null),
                        Wish.Origin.CHECKOUT,
                        account.id()));
    }

    private static String state(Order order, Account account) {
        return HexFormat.of()
                .formatHex(Secrets.sha256(String.join(
                        " ",
                        account.id(),
                        PaymentTokens.issue(order),
                        order.terms().checkoutSecret())));
    }
}
