package io.paystream.embedded;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The system account that Postgres runs under, which it refuses to be root.
 *
 * @param launcher the words to put before a command to run it under this account
 * @param uid the owner that the database's files must have
 */
record PostgresAccount(List<String> launcher, int uid) {
    private static final int ROOT_UID = 0;
    private static final int NOBODY_UID = 65534;

    /** Still root to the file system, but not by the number that Postgres sees. */
    static final PostgresAccount USER_NAMESPACE = new PostgresAccount(List.of("unshare", "--user"), ROOT_UID);

    /**
     * For containers that forbid user namespaces. Of root's powers it keeps only file access, without which it could
     * not reach a data folder or a cache under root's home.
     */
    static final PostgresAccount NOBODY = new PostgresAccount(
            List.of(
                    "setpriv",
                    "--reuid=" + NOBODY_UID,
                    "--regid=" + NOBODY_UID,
                    "--clear-groups",
                    "--securebits=+no_setuid_fixup",
                    "--inh-caps=+dac_override",
                    "--ambient-caps=+dac_override"),
            NOBODY_UID);

    static int currentUid() throws IOException {
        return Integer.parseUnsignedInt(Commands.run(List.of("id", "-u")).output());
    }

    static PostgresAccount choose(int currentUid, PostgresBinaries binaries, Path dataDir) {
        if (currentUid != ROOT_UID) {
            return new PostgresAccount(List.of(), currentUid);
        }
        return Stream.of(USER_NAMESPACE, NOBODY)
                .filter(account -> account.canUse(binaries, dataDir))
                .findFirst()
                .orElseThrow(
                        () -> new StartupException(
                                "Postgres does not run as root, and neither unshare nor setpriv works here. Run as a normal user."));
    }

    boolean canUse(PostgresBinaries binaries, Path dataDir) {
        String check = "test -x \"$1\" && test -w \"$2\"";
        try {
            return Commands.run(command("/bin/sh", "-c", check, "sh", binaries.program("postgres"), dataDir.toString()))
                    .succeeded();
        } catch (IOException _) {
            return false;
        }
    }

    List<String> command(String... words) {
        return Stream.concat(launcher.stream(), Stream.of(words)).toList();
    }

    /** Root may get either account from one start to the next, so files pass between those two, and no others. */
    void takeOwnership(Path folder) throws IOException {
        int owner = (Integer) Files.getAttribute(folder, "unix:uid");
        if (owner == uid) {
            return;
        }
        if (launcher.isEmpty() || (owner != ROOT_UID && owner != NOBODY_UID)) {
            throw new StartupException("The database in " + folder + " belongs to "
                    + Files.getOwner(folder).getName() + ". Run as that user, or choose another data folder.");
        }
        try (Stream<Path> tree = Files.walk(folder)) {
            // The folder itself goes last, so that a run cut short is repeated.
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.setAttribute(path, "unix:uid", uid, NOFOLLOW_LINKS);
            }
        }
    }
}
