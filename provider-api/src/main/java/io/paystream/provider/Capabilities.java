package io.paystream.provider;

import io.paystream.money.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a provider can do. The core asks this, never the channel's name.
 *
 * @param modes the kinds of account it serves; a channel that moves no real money lists only {@link Mode#TEST}
 * @param scenes the first is taken when an order names none
 * @param localScenes those in which {@code create} makes no network call and has no effect, as when it only signs a
 *     form; the session then commits together with the order
 * @param backgroundCallsPerSecond the most calls that all workers together make on one account, leaving room under the
 *     channel's limit for payers who are waiting; 0 if the channel has no limit
 * @param payerNeeds what a scene cannot do without; an order that lacks it is refused before it is stored
 * @param experimental the protocol is only partly established, which the API tells whoever lists the methods
 */
public record Capabilities(
        Set<Mode> modes,
        Set<RenderType> renderTypes,
        List<Scene> scenes,
        Predicate<Currency> currencies,
        Set<Scene> localScenes,
        int backgroundCallsPerSecond,
        Map<Scene, Payer.Detail> payerNeeds,
        boolean experimental) {

    public Capabilities(
            Set<Mode> modes,
            Set<RenderType> renderTypes,
            List<Scene> scenes,
            Predicate<Currency> currencies,
            Set<Scene> localScenes,
            int backgroundCallsPerSecond) {
        this(modes, renderTypes, scenes, currencies, localScenes, backgroundCallsPerSecond, Map.of(), false);
    }

    public Scene sceneOrDefault(@Nullable Scene asked) {
        return asked == null ? scenes.getFirst() : asked;
    }
}
