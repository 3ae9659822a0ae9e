package io.paystream.cli;

import java.net.URI;
import java.nio.file.Path;

/** The installed product. */
final class Distribution {
    private Distribution() {}

    /** This class's jar is in its {@code lib}. */
    static Path home() {
        URI jar = URI.create(Distribution.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        return Path.of(jar).resolve("../..").normalize();
    }
}
