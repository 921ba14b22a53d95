package xscream.value;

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
              + "(?<fragment>#[^#]*+)?");
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*");
  private static final Pattern BAD_ESCAPE = Pattern.compile("%(?![0-9a-fA-F]{2})");
  private static final Pattern IPV6_AUTHORITY =
      Pattern.compile("(?:[^@\\[\\]]*@)?\\[[0-9a-fA-F.]*+:[0-9a-fA-F:.]++\\](?::[0-9]*)?");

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
    String authority = parts.group("authority");
    if (authority != null
        && hasBracket(authority)
        && !IPV6_AUTHORITY.matcher(authority).matches()) {
      return false;
    }
    boolean endsBeforeAuthority =
        parts.group("rest").equals("//") && parts.group("fragment") == null;
    return !endsBeforeAuthority && !hasBracket(parts.group("path"));
  }

  private static boolean hasBracket(String text) {
    return text.contains("[") || text.contains("]");
  }
}
