package io.paystream.channels.statement;

import io.paystream.provider.statement.UnreadableStatementException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;
import org.jspecify.annotations.Nullable;

/** A file's lines, numbered and of bounded length. */
public final class Lines {
    static final int MAX_LINE_CHARACTERS = 65_536;
    private static final int BUFFER_CHARACTERS = 8192;

    private final Charset charset;
    private final BufferedReader reader;
    private int number;
    private int readForThisLine;

    Lines(InputStream bytes, Charset unlessMarked) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : unlessMarked;
        reader = new BufferedReader(bounded(new InputStreamReader(marked, charset.newDecoder())), BUFFER_CHARACTERS);
    }

    /** Null at the end, which is also where an archive's checksum is compared: read until then. */
    public @Nullable String next() throws IOException {
        readForThisLine = 0;
        String line;
        try {
            line = reader.readLine();
        } catch (CharacterCodingException _) {
            throw new UnreadableStatementException(
                    "The file is not " + charset + " text, or is cut off inside a character. " + encodingAdvice());
        }
        if (line != null) {
            if (line.length() > MAX_LINE_CHARACTERS) {
                throw tooLong();
            }
            number++;
        }
        return line;
    }

    /** Of the line last read, from 1. */
    public int number() {
        return number;
    }

    String encodingAdvice() {
        return "If it was saved in another encoding than " + charset + ", name that in the hint " + Hints.ENCODING;
    }

    /** Stops an endless line before it fills the heap. */
    private Reader bounded(Reader text) {
        return new ProxyReader(text) {
            @Override
            protected void afterRead(int characters) {
                readForThisLine += characters;
                if (readForThisLine > MAX_LINE_CHARACTERS + BUFFER_CHARACTERS) {
                    throw tooLong();
                }
            }
        };
    }

    private UnreadableStatementException tooLong() {
        return new UnreadableStatementException(
                number + 1, "it has more than " + MAX_LINE_CHARACTERS + " characters, which no statement's line has");
    }
}
