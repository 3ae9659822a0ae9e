package io.paystream.core.channel;

/** Where channels reach this deployment. */
public record CallbackUrls(String publicUrl) {
    public CallbackUrls {
        publicUrl = publicUrl.replaceFirst("/+$", "");
    }

    public String of(Account account) {
        return of(account.method(), account.id());
    }

    public String of(String method, String accountId) {
        return publicUrl + "/api/v2/callback/" + method + "/" + accountId;
    }
}
