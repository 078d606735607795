package dev.weft.remote;

import dev.weft.fiber.internal.Log;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a node is reached. Immutable.
 *
 * @param host a name, which is looked up at each connection, or an IP address without brackets
 */
public record NodeAddress(String host, int port) {
    private static final Pattern HOST = Pattern.compile("[\\w.:%-]{1,255}");
    private static final Pattern TEXT = Pattern.compile("(?:\\[(.*)]|([^:]*)):(\\d{1,5})");

    /**
     * Puts the host in lower case, and looks nothing up.
     *
     * @throws IllegalArgumentException if the host is malformed, or the port is not from 1 to 65535
     */
    public NodeAddress {
        if (!HOST.matcher(host).matches()) {
            throw new IllegalArgumentException(Log.quote(host) + " is not a host name or an IP address");
        }
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("The port of a node must be from 1 to 65535, but is " + port);
        }
        host = host.toLowerCase(Locale.ROOT);
    }

    /**
     * Reads {@code host:port} or {@code [IPv6]:port}, as {@link #toString} writes it.
     *
     * @throws IllegalArgumentException if the text is of neither form
     */
    public static NodeAddress parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(Log.quote(text) + " is not of the form host:port");
        }
        return new NodeAddress(parts.group(parts.group(1) != null ? 1 : 2), Integer.parseInt(parts.group(3)));
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
