package xscream.value;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lexical space of xs:anyURI: what is a URI reference by RFC 2396 and RFC 2732 once spaces and
 * other foreign characters are escaped. So only the delimiters and percent signs can be wrong.
 */
final class Uris {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:(?<scheme>[^:/?#]*+):)?+(?<rest>(?://(?<authority>[^/?#]*+))?+(?<path>[^?#]*+)[^#]*+)"
              + "(?:#[^#]*+)?");
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*");
  private static final Pattern BAD_ESCAPE = Pattern.compile("%(?![0-9a-fA-F]{2})");
  private static final Pattern BRACKETED_AUTHORITY =
      Pattern.compile("(?:[^@\\[\\]]*@)?\\[(?<address>[^\\]]*)\\](?::0*+(?<port>[0-9]{0,5}))?");
  private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|[01]?[0-9]{1,2})";
  private static final Pattern IPV4_TAIL =
      Pattern.compile("(?<=:)(?:" + OCTET + "\\.){3}" + OCTET + "\\z");
  private static final Pattern GROUP = Pattern.compile("[0-9a-fA-F]{1,4}");
  private static final int IPV6_GROUPS = 8;
  private static final int MAX_PORT = 65_535;

  private Uris() {}

  static boolean isValid(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches() || BAD_ESCAPE.matcher(text).find()) {
      return false;
    }
    String scheme = parts.group("scheme");
    String rest = parts.group("rest");
    if (scheme != null && (rest.isEmpty() || !SCHEME.matcher(scheme).matches())) {
      return false;
    }
    boolean opaque = scheme != null && !rest.startsWith("/");
    return opaque || isHierarchy(parts);
  }

  private static boolean isHierarchy(Matcher parts) {
    String authority = Objects.requireNonNullElse(parts.group("authority"), "");
    return (!hasBracket(authority) || isIpv6Authority(authority))
        && !hasBracket(parts.group("path"));
  }

  private static boolean isIpv6Authority(String authority) {
    Matcher parts = BRACKETED_AUTHORITY.matcher(authority);
    if (!parts.matches()) {
      return false;
    }
    String port = Objects.requireNonNullElse(parts.group("port"), "");
    return Integer.parseInt("0" + port) <= MAX_PORT && isIpv6(parts.group("address"));
  }

  /** Eight groups, or fewer around one "::". An IPv4 address may stand for the last two. */
  private static boolean isIpv6(String address) {
    String[] sides = IPV4_TAIL.matcher(address).replaceFirst("0:0").split("::", 2);
    List<String> groups =
        Arrays.stream(sides)
            .filter(side -> !side.isEmpty())
            .flatMap(side -> Arrays.stream(side.split(":", -1)))
            .toList();
    return groups.stream().allMatch(GROUP.asMatchPredicate())
        && (sides.length == 2 ? groups.size() < IPV6_GROUPS : groups.size() == IPV6_GROUPS);
  }

  private static boolean hasBracket(String text) {
    return text.contains("[") || text.contains("]");
  }
}
