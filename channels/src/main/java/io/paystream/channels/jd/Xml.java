package io.paystream.channels.jd;

import io.paystream.channels.json.UnreadableMessageException;
import io.paystream.money.Currency;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a {@code jdpay} document. Those asked for are checked; the others are left alone. */
final class Xml {
    static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
    static final String END = "</jdpay>";

    /** JD's deepest is five: jdpay, payList, pay, detail and a field. */
    static final int MAX_DEPTH = 16;

    private static final Pattern ID = Pattern.compile("[\\w-]{1,64}");
    private static final Pattern FEN = Pattern.compile("\\d{1,13}");
    private static final DocumentBuilderFactory PARSERS = parsers();

    private final Element element;

    private Xml(Element element) {
        this.element = element;
    }

    private static DocumentBuilderFactory parsers() {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        try {
            // Without a DTD there are no entities, so nothing can be fetched or expanded.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
        factory.setAttribute("jdk.xml.maxElementDepth", Integer.toString(MAX_DEPTH));
        return factory;
    }

    static Xml parse(String text) throws UnreadableMessageException {
        try {
            DocumentBuilder parser = PARSERS.newDocumentBuilder();
            // The default handler prints what it refuses.
            parser.setErrorHandler(new DefaultHandler());
            Element root = parser.parse(new InputSource(new StringReader(text.strip())))
                    .getDocumentElement();
            if (!root.getTagName().equals("jdpay")) {
                throw new UnreadableMessageException("body", "is not a jdpay document");
            }
            return new Xml(root);
        } catch (SAXException | IOException _) {
            throw new UnreadableMessageException("body", "is not XML, has a DTD or is nested too deeply");
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A document of one level, on one line, which is the form that is signed. */
    static String write(Map<String, String> fields) {
        var xml = new StringBuilder(DECLARATION).append("<jdpay>");
        fields.forEach((name, value) -> xml.append('<')
                .append(name)
                .append('>')
                .append(value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .append("</")
                .append(name)
                .append('>'));
        return xml.append(END).toString();
    }

    /** Empty if there is no such element. */
    String text(String name) throws UnreadableMessageException {
        return child(name).map(child -> child.element.getTextContent().strip()).orElse("");
    }

    String text(String parent, String name) throws UnreadableMessageException {
        Optional<Xml> found = child(parent);
        return found.isEmpty() ? "" : found.get().text(name);
    }

    String id(String name) throws UnreadableMessageException {
        return matching(name, ID);
    }

    long minorUnits(String name) throws UnreadableMessageException {
        return Long.parseLong(matching(name, FEN));
    }

    /** JD takes only yuan, and does not always say so. */
    Currency currency() throws UnreadableMessageException {
        String code = text("currency");
        return Currency.find(code.isEmpty() ? "CNY" : code)
                .orElseThrow(() -> new UnreadableMessageException("currency", "is not a known currency"));
    }

    List<Xml> items(String list, String item) throws UnreadableMessageException {
        return child(list).map(found -> found.children(item)).orElse(List.of());
    }

    private String matching(String name, Pattern form) throws UnreadableMessageException {
        String text = text(name);
        if (!form.matcher(text).matches()) {
            throw new UnreadableMessageException(name, "is missing or malformed");
        }
        return text;
    }

    private Optional<Xml> child(String name) throws UnreadableMessageException {
        List<Xml> found = children(name);
        if (found.size() > 1) {
            throw new UnreadableMessageException(name, "is repeated");
        }
        return found.stream().findFirst();
    }

    private List<Xml> children(String name) {
        List<Xml> found = new ArrayList<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child && child.getTagName().equals(name)) {
                found.add(new Xml(child));
            }
        }
        return found;
    }
}
