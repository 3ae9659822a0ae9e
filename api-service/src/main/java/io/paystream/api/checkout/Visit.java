package io.paystream.api.checkout;

import io.paystream.core.db.Names;
import io.paystream.core.order.CheckoutLinks;
import io.paystream.provider.PayerIdentifying;
import io.paystream.provider.PaymentProvider;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;

/**
 * One request of a payer's. There is no cookie, so whatever must outlast it travels in the page's own URLs.
 * Templates call the public methods.
 *
 * @param root the checkout's path as the browser knows it, which a proxy may have given a prefix
 * @param chosenLanguage null until the payer uses the switch
 */
record Visit(
        String root,
        String link,
        Locale locale,
        @Nullable String chosenLanguage,
        String userAgent,
        String ip,
        Step step) {
    static final String ROOT = "/checkout";

    private static final Map<String, Locale> LANGUAGES = Map.of("en", Locale.US, "zh", Locale.SIMPLIFIED_CHINESE);
    private static final Pattern PHONE = Pattern.compile("Mobi|Android|iPhone|iPad");
    private static final Pattern WECHAT = Pattern.compile("MicroMessenger", Pattern.CASE_INSENSITIVE);
    private static final Pattern LINK = Pattern.compile(ROOT + "/([^/]*)");

    /** What the payer has just done. */
    enum Step {
        /** Opened the link. */
        OPEN,
        /** Asked for the methods again. */
        CHOOSE,
        /** Chose one, and goes on to the channel without another click. */
        GO,
        /** Came back from the channel. */
        BACK,
        /** Watched the page change. */
        WAIT
    }

    static Visit of(HttpServletRequest request, CheckoutLinks links) {
        // Not getParameter, which would wait for the body of a request that is being turned away.
        Map<String, String> query = UriComponentsBuilder.newInstance()
                .query(request.getQueryString())
                .build()
                .getQueryParams()
                .toSingleValueMap();
        Optional<String> chosen = Optional.ofNullable(query.get("lang")).filter(LANGUAGES::containsKey);
        Locale locale = Stream.concat(
                        chosen.stream(),
                        Collections.list(request.getLocales()).stream().map(Locale::getLanguage))
                .flatMap(language -> Stream.ofNullable(LANGUAGES.get(language)))
                .findFirst()
                .orElse(Locale.US);
        return new Visit(
                URI.create(links.publicUrl()).getRawPath() + ROOT,
                linkOf(request),
                locale,
                chosen.orElse(null),
                Objects.requireNonNullElse(request.getHeader("User-Agent"), ""),
                request.getRemoteAddr(),
                named(Step.class, query.get("step")).orElse(Step.OPEN));
    }

    /** Decoded, as the routes see it. Empty unless it has the form of a link. */
    static String linkOf(HttpServletRequest request) {
        Matcher path = LINK.matcher(request.getServletPath());
        return path.lookingAt() && CheckoutLinks.orderNoIn(path.group(1)).isPresent() ? path.group(1) : "";
    }

    static <E extends Enum<E>> Optional<E> named(Class<E> type, @Nullable String name) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> Names.of(constant).equals(name))
                .findFirst();
    }

    public boolean isOnPhone() {
        return PHONE.matcher(userAgent).find();
    }

    boolean isInBrowserOf(PaymentProvider provider) {
        return provider instanceof PayerIdentifying own && own.isOwnBrowser(userAgent);
    }

    /** WeChat's browser refuses to open Alipay's pages and app. */
    boolean blocks(String method) {
        return method.equals("alipay") && WECHAT.matcher(userAgent).find();
    }

    String page(Step next) {
        return root + "/" + link + "?step=" + Names.of(next)
                + (chosenLanguage == null ? "" : "&lang=" + chosenLanguage);
    }

    String page(Notice notice) {
        return page(Step.CHOOSE) + "&notice=" + Names.of(notice);
    }

    public String action(String name) {
        return root + "/" + link + "/" + name + languageQuery();
    }

    String languageQuery() {
        return chosenLanguage == null ? "" : "?lang=" + chosenLanguage;
    }

    public String inOtherLanguage() {
        return "?lang=" + (locale.equals(Locale.US) ? "zh" : "en")
                + (step == Step.CHOOSE || step == Step.BACK ? "&step=" + Names.of(step) : "");
    }
}
