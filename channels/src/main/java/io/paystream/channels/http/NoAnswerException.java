package io.paystream.channels.http;

/** The channel said nothing that can be relied on. The reason holds no secret. */
public final class NoAnswerException extends Exception {
    public NoAnswerException(String reason) {
        super(reason);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
