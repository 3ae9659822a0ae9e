package io.paystream.channels.wechat;

import io.paystream.channels.http.Deadline;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** One account's platform certificates, downloaded when they are first needed and whenever one is missing. */
final class PlatformCertificates {
    /** Anybody can post a callback that names a new serial, and must not make us hammer WeChat. */
    static final Duration BETWEEN_DOWNLOADS = Duration.ofSeconds(10);
    /** WeChat asks for a download at least every 12 hours, which is how a revoked certificate gets dropped. */
    static final Duration KEPT_FOR = Duration.ofHours(6);

    static final String NONE_ISSUED =
            "The merchant has no platform certificate, so the account needs WeChat Pay's public key";

    interface Source {
        List<PlatformKey> fetch(Deadline deadline) throws NoAnswerException;
    }

    private final Source source;
    private final Clock clock;
    private final ReentrantLock downloading = new ReentrantLock();
    private volatile List<PlatformKey> known = List.of();
    private volatile Instant renewAt = Instant.MAX;
    private Instant nextDownloadAt = Instant.MIN;
    private String whyWaiting = "";

    PlatformCertificates(Source source, Clock clock) {
        this.source = source;
        this.clock = clock;
    }

    /** Empty only if a download that was made for this call lacks it. */
    Optional<PlatformKey> find(String serial, Deadline deadline) throws NoAnswerException {
        return knownOrDownloaded(
                () -> known.stream()
                        .filter(key -> key.serial().equalsIgnoreCase(serial))
                        .findAny(),
                deadline);
    }

    /** Of those in force, the one that began last, which is what WeChat wants secrets encrypted with. */
    PlatformKey newest(Deadline deadline) throws NoAnswerException {
        Instant now = clock.instant();
        return knownOrDownloaded(
                        () -> known.stream()
                                .filter(key -> !key.notBefore().isAfter(now)
                                        && key.notAfter().isAfter(now))
                                .max(Comparator.comparing(PlatformKey::notBefore)),
                        deadline)
                .orElseThrow(() -> new NoAnswerException(NONE_ISSUED));
    }

    /** Whether the merchant has any. Having some proves the APIv3 key, which opened them. */
    boolean areIssued(Deadline deadline) throws NoAnswerException {
        return knownOrDownloaded(() -> known.stream().findAny(), deadline).isPresent();
    }

    /** Makes nobody wait but the one caller who downloads. */
    void renewIfOld(Deadline deadline) {
        if (clock.instant().isBefore(renewAt) || !downloading.tryLock()) {
            return;
        }
        try {
            download(deadline);
        } catch (NoAnswerException _) {
            // Those that we have stay in use until they expire.
            renewAt = nextDownloadAt;
        } finally {
            downloading.unlock();
        }
    }

    private Optional<PlatformKey> knownOrDownloaded(Supplier<Optional<PlatformKey>> wanted, Deadline deadline)
            throws NoAnswerException {
        Optional<PlatformKey> found = wanted.get();
        if (found.isPresent()) {
            return found;
        }
        try {
            if (!downloading.tryLock(deadline.remainingMillis(), TimeUnit.MILLISECONDS)) {
                throw new NoAnswerException("The platform certificates are still being downloaded");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new NoAnswerException("Interrupted while waiting for the platform certificates");
        }
        try {
            // Whoever held the lock may have brought it.
            if (wanted.get().isEmpty()) {
                download(deadline);
            }
            return wanted.get();
        } finally {
            downloading.unlock();
        }
    }

    private void download(Deadline deadline) throws NoAnswerException {
        if (clock.instant().isBefore(nextDownloadAt)) {
            throw new NoAnswerException("It is too soon to download the platform certificates again. " + whyWaiting);
        }
        try {
            known = List.copyOf(source.fetch(deadline));
            renewAt = known.isEmpty() ? Instant.MAX : clock.instant().plus(KEPT_FOR);
            whyWaiting = "The last download lacked the one that is needed";
        } catch (NoAnswerException e) {
            whyWaiting = NoAnswerException.causeOf(e);
            throw e;
        } finally {
            nextDownloadAt = clock.instant().plus(BETWEEN_DOWNLOADS);
        }
    }
}
