package io.paystream.channels.statement;

import static io.paystream.provider.statement.StatementReader.MAX_UNPACKED_BYTES;

import io.paystream.provider.statement.UnreadableStatementException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Opens archives within limits. What an archive declares is checked first, and then held against what it gives. */
final class Unpacking {
    static final int MAX_ENTRIES = 64;
    static final int MAX_RATIO = 200;
    /** A small file may shrink at any ratio. */
    private static final long RATIO_FREE_BYTES = 8L << 20;

    private static final int BUFFER_BYTES = 65_536;
    private static final int ZIP_END_SIGNATURE = 0x06054b50;
    private static final int ZIP_END_BYTES = 22;
    private static final int ZIP_END_ENTRIES_OFFSET = 10;
    private static final int ZIP_MAX_COMMENT_BYTES = 65_535;

    private Unpacking() {}

    /** The JDK loads a zip's whole directory to open it, so the count is taken from the end record beforehand. */
    static ZipFile zip(Path file) throws IOException {
        ByteBuffer tail = tail(file, ZIP_END_BYTES + ZIP_MAX_COMMENT_BYTES);
        int end = tail.limit() - ZIP_END_BYTES;
        while (end >= 0 && tail.getInt(end) != ZIP_END_SIGNATURE) {
            end--;
        }
        if (end >= 0) {
            checkEntryCount(Short.toUnsignedInt(tail.getShort(end + ZIP_END_ENTRIES_OFFSET)));
        }
        return new ZipFile(file.toFile(), StatementFile.GBK);
    }

    static List<? extends ZipEntry> entries(ZipFile zip) throws ZipException {
        checkEntryCount(zip.size());
        List<? extends ZipEntry> entries;
        try {
            entries = zip.stream().toList();
        } catch (IllegalArgumentException _) {
            throw new ZipException("an entry's description is not text");
        }
        long unpacked = 0;
        for (ZipEntry entry : entries) {
            checkSize(entry.getSize());
            unpacked += entry.getSize();
            checkSize(unpacked);
            checkRatio(entry.getSize(), entry.getCompressedSize());
        }
        return entries;
    }

    /** ZipFile compares neither an entry's size nor its checksum. */
    static InputStream entry(ZipFile zip, ZipEntry entry) throws IOException {
        CRC32 checksum = new CRC32();
        return new ProxyInputStream(new CheckedInputStream(zip.getInputStream(entry), checksum)) {
            private long unpacked;

            @Override
            protected void afterRead(int bytes) throws ZipException {
                unpacked += Math.max(bytes, 0);
                if (unpacked > entry.getSize()) {
                    throw new ZipException("an entry is larger than it declares");
                }
                if (bytes < 0 && checksum.getValue() != entry.getCrc()) {
                    throw new ZipException("an entry does not match its checksum");
                }
            }
        };
    }

    static InputStream gzip(Path file, InputStream packed) throws IOException {
        ByteBuffer tail = tail(file, Integer.BYTES);
        if (tail.limit() == Integer.BYTES && Integer.toUnsignedLong(tail.getInt()) > MAX_UNPACKED_BYTES) {
            // The last bytes of a file that is cut off read as any size at all.
            throw new UnreadableStatementException("The archive is cut off, or it " + pastTheLimit());
        }
        // The declared size wraps around at 4 GiB, and covers only the last of several joined archives.
        BoundedInputStream counted =
                BoundedInputStream.builder().setInputStream(packed).get();
        return new ProxyInputStream(new GZIPInputStream(counted, BUFFER_BYTES)) {
            private long unpacked;

            @Override
            protected void afterRead(int bytes) {
                unpacked += Math.max(bytes, 0);
                checkSize(unpacked);
                checkRatio(unpacked, counted.getCount());
            }
        };
    }

    static void checkSize(long bytes) {
        if (bytes > MAX_UNPACKED_BYTES) {
            throw new UnreadableStatementException("The file " + pastTheLimit());
        }
    }

    private static String pastTheLimit() {
        return "holds more than the limit of " + (MAX_UNPACKED_BYTES >> 20) + " MiB unpacked";
    }

    private static void checkRatio(long unpacked, long packed) {
        if (unpacked > RATIO_FREE_BYTES && unpacked / MAX_RATIO > packed) {
            throw new UnreadableStatementException("The archive unpacks past the limit of " + MAX_RATIO
                    + " times its size. If it is a statement, unpack it and give the file itself");
        }
    }

    private static void checkEntryCount(int entries) {
        if (entries > MAX_ENTRIES) {
            throw new UnreadableStatementException(
                    "The archive holds more than the limit of " + MAX_ENTRIES + " files");
        }
    }

    private static ByteBuffer tail(Path file, int bytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - bytes));
            return ByteBuffer.wrap(in.readNBytes(bytes)).order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
