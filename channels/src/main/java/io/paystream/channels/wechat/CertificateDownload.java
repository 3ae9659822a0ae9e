package io.paystream.channels.wechat;

import io.paystream.channels.http.ChannelHttp;
import io.paystream.channels.http.Deadline;
import io.paystream.channels.json.JsonFields;
import io.paystream.channels.json.UnreadableMessageException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches platform certificates. They are believed because they are sealed with the APIv3 key. */
record CertificateDownload(
        SignedRequests requests,
        ApiV3Key apiV3Key,
        @Nullable PlatformKey publicKey,
        Clock clock) {
    List<PlatformKey> fetch(Deadline deadline) throws NoAnswerException {
        ChannelHttp.Reply reply = requests.send("/v3/certificates", null, null, deadline);
        Answer answer = Answer.of(reply);
        if (answer.is("RESOURCE_NOT_EXISTS", "NOT_ENOUGH")) {
            // The merchant never had a certificate, or the last has expired. Either way there is only the public key.
            return List.of();
        }
        try {
            List<PlatformKey> certificates = new ArrayList<>();
            for (JsonFields entry : answer.fields().objects("data")) {
                String pem = apiV3Key.open(entry.object("encrypt_certificate"))
                        .orElseThrow(() -> new NoAnswerException(
                                "api_v3_key does not open the platform certificates", Credentials.API_V3_KEY));
                certificates.add(PlatformKey.ofCertificate(entry.text("serial_no"), pem));
            }
            verify(reply, certificates);
            return List.copyOf(certificates);
        } catch (UnreadableMessageException e) {
            throw new NoAnswerException(NoAnswerException.causeOf(e));
        } catch (BadSignatureException e) {
            throw e.ofReply();
        }
    }

    /** The reply is signed with one of the certificates that it brings. */
    private void verify(ChannelHttp.Reply reply, List<PlatformKey> certificates) throws BadSignatureException {
        SignedMessage message = SignedMessage.of(reply, clock.instant());
        Stream.concat(certificates.stream(), Stream.ofNullable(publicKey))
                .filter(key -> key.serial().equalsIgnoreCase(message.serial()))
                .findAny()
                .orElseThrow(() -> new BadSignatureException("It is signed with none of the certificates in it"))
                .verify(message, clock.instant());
    }
}
