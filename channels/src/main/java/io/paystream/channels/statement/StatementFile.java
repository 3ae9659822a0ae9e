package io.paystream.channels.statement;

import io.paystream.provider.statement.UnreadableStatementException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/** A statement as it arrives: one file, plain or in a gzip, or several in a zip. */
public final class StatementFile {
    /** GB18030 reads all of GBK, and the characters added since. */
    public static final Charset GBK = Charset.forName("GB18030");

    private static final List<String> ZIP_STARTS = List.of("504b0304", "504b0506");
    private static final String GZIP_START = "1f8b";
    private static final String XLS_START = "d0cf11e0";
    private static final List<String> WORKBOOK_ENTRIES = List.of("[Content_Types].xml", "META-INF/manifest.xml");

    /** One of the files. Its name has no folder. */
    public static final class Part {
        private final String name;
        private final IOSupplier<InputStream> opener;
        private final Hints hints;

        private Part(String name, IOSupplier<InputStream> opener, Hints hints) {
            this.name = name;
            this.opener = opener;
            this.hints = hints;
        }

        public String name() {
            return name;
        }

        /** Call it once. A byte order mark or the operator's hint overrides the format's own encoding. */
        public Lines lines(Charset own) throws IOException {
            return StatementFile.lines(bytes(), own, hints);
        }

        /** In place of {@link #lines}, for a format that is not read by lines. */
        public InputStream bytes() throws IOException {
            return opener.get();
        }
    }

    private final List<Part> parts;
    private final boolean zipped;

    private StatementFile(List<Part> parts, boolean zipped) {
        this.parts = parts;
        this.zipped = zipped;
    }

    /** Opens the file for as long as {@code reader} runs. */
    public static void read(Path file, Hints hints, IOConsumer<StatementFile> reader) throws IOException {
        Unpacking.checkSize(Files.size(file));
        String start = start(file);
        if (start.equals(XLS_START)) {
            throw workbook();
        }
        try {
            if (ZIP_STARTS.contains(start)) {
                try (ZipFile zip = Unpacking.zip(file)) {
                    reader.accept(new StatementFile(partsOf(zip, hints), true));
                }
                return;
            }
            try (InputStream stored = Files.newInputStream(file);
                    InputStream bytes = start.startsWith(GZIP_START) ? Unpacking.gzip(file, stored) : stored) {
                Part whole = new Part(hints.nameOf(file), () -> bytes, hints);
                reader.accept(new StatementFile(List.of(whole), false));
            }
        } catch (ZipException | EOFException e) {
            String detail = e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
            throw new UnreadableStatementException(
                    "The archive is damaged or cut off" + detail + ". Download it again");
        }
    }

    /** The zip's files that have such a name. None if this is not a zip. */
    public List<Part> named(Predicate<String> wanted) {
        return parts.stream().filter(part -> zipped && wanted.test(part.name())).toList();
    }

    /** The file itself, or the zip's only one. */
    public Part only() {
        return only(_ -> true, "file");
    }

    /** The file itself, or the one in the zip that has such a name. */
    public Part only(Predicate<String> wanted, String description) {
        List<Part> found = zipped ? named(wanted) : parts;
        if (found.size() != 1) {
            String names = parts.stream().map(part -> Cell.quote(part.name())).collect(Collectors.joining(", "));
            throw new UnreadableStatementException("The archive must hold exactly one " + description + ", and holds "
                    + (parts.isEmpty() ? "nothing" : names) + ". Unpack it and give the statement itself");
        }
        return found.getFirst();
    }

    private static String start(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return HexFormat.of().formatHex(bytes.readNBytes(4));
        }
    }

    private static List<Part> partsOf(ZipFile zip, Hints hints) throws IOException {
        List<Part> parts = new ArrayList<>();
        for (ZipEntry entry : Unpacking.entries(zip)) {
            if (WORKBOOK_ENTRIES.contains(entry.getName())) {
                throw workbook();
            }
            String name = entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
            // macOS adds hidden files to the zips it makes.
            if (!name.isEmpty() && !name.startsWith(".")) {
                parts.add(new Part(name, () -> Unpacking.entry(zip, entry), hints));
            }
        }
        return parts;
    }

    private static Lines lines(InputStream bytes, Charset own, Hints hints) throws IOException {
        return new Lines(
                bytes,
                hints.parsed(Hints.ENCODING, Charset::forName, "an encoding, such as UTF-8 or GBK")
                        .orElse(own));
    }

    private static UnreadableStatementException workbook() {
        return new UnreadableStatementException("The file is a spreadsheet's workbook (.xlsx, .xls or .ods)."
                + " Give the file that the channel made, or save the sheet as CSV with its ids formatted as text");
    }
}
