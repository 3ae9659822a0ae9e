package io.paystream.channels.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.Deadline;
import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.provider.ChannelAccount;
import java.io.IOException;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** Learns a payer's openid by OAuth with the scope snsapi_base, which asks the payer nothing. */
record WebAuthorization(WechatUrls urls) {
    Optional<String> url(ChannelAccount account, String redirectUrl, String state) {
        if (Credentials.appSecret(account).isEmpty()
                || urls.token(account.mode()).isEmpty()) {
            return Optional.empty();
        }
        // WeChat insists on this order of parameters, and on the fragment.
        return urls.authorize(account.mode())
                .map(base -> HttpUrl.get(base + "/connect/oauth2/authorize")
                        .newBuilder()
                        .addQueryParameter("appid", MerchantIds.of(account).appId())
                        .addQueryParameter("redirect_uri", redirectUrl)
                        .addQueryParameter("response_type", "code")
                        .addQueryParameter("scope", "snsapi_base")
                        .addQueryParameter("state", state)
                        .fragment("wechat_redirect")
                        .build()
                        .toString());
    }

    Optional<String> openidFor(ChannelAccount account, String code) {
        Optional<String> secret = Credentials.appSecret(account);
        Optional<String> base = urls.token(account.mode());
        if (secret.isEmpty() || base.isEmpty()) {
            return Optional.empty();
        }
        HttpUrl url = HttpUrl.get(base.get() + "/sns/oauth2/access_token")
                .newBuilder()
                .addQueryParameter("appid", MerchantIds.of(account).appId())
                .addQueryParameter("secret", secret.get())
                .addQueryParameter("code", code)
                .addQueryParameter("grant_type", "authorization_code")
                .build();
        try {
            ChannelHttp.Reply reply =
                    ChannelHttp.send(new Request.Builder().url(url).build(), Deadline.ofOneCall());
            // A refusal is a 200 too, with errcode in place of openid.
            return reply.status() == 200
                    ? JsonFields.parse(new String(reply.body(), UTF_8)).optionalText("openid")
                    : Optional.empty();
        } catch (IOException | UnreadableMessageException _) {
            return Optional.empty();
        }
    }
}
