package recut.spark;

import java.io.IOException;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.spark.sql.internal.SQLConf;

/**
 * The options of a call that Spark's own readers have. native/spark/options.c gives their meaning.
 */
final class SparkOptions {
  /** These are recut's too. */
  private static final Set<String> SHARED = names("header sep quote escape comment inferSchema");

  private static final Set<String> OF_CSV =
      names(
          "header sep delimiter quote escape comment emptyValue ignoreLeadingWhiteSpace"
              + " ignoreTrailingWhiteSpace nanValue positiveInf negativeInf enforceSchema"
              + " maxColumns maxCharsPerColumn charToEscapeQuoteEscaping unescapedQuoteHandling");

  private static final Set<String> OF_JSON =
      names(
          "allowComments allowUnquotedFieldNames allowSingleQuotes allowNumericLeadingZeros"
              + " allowBackslashEscapingAnyCharacter allowUnquotedControlChars"
              + " allowNonNumericNumbers primitivesAsString dropFieldIfAllNull inferTimestamp");

  private static final Set<String> OTHERS =
      names(
          "inferSchema multiLine mode columnNameOfCorruptRecord nullValue lineSep charset locale"
              + " dateFormat timestampFormat timestampNTZFormat enableDateTimeParsingFallback"
              + " preferDate prefersDecimal rowTag attributePrefix valueTag wildcardColName"
              + " excludeAttribute ignoreNamespace ignoreSurroundingSpaces");

  /** They are for writing, change only how Spark goes about its work, or it ignores them. */
  private static final Set<String> IDLE =
      names(
          "compression codec extension quoteAll escapeQuotes ignoreNullFields pretty rootTag"
              + " declaration arrayElementName indent validateName samplingRatio inputBufferSize"
              + " columnPruning useUnsafeRow mergeSchema parserLib treatEmptyValuesAsNulls");

  private static final Set<String> SWITCHES =
      names(
          "header inferSchema multiLine enforceSchema ignoreLeadingWhiteSpace"
              + " ignoreTrailingWhiteSpace enableDateTimeParsingFallback preferDate prefersDecimal"
              + " excludeAttribute ignoreNamespace ignoreSurroundingSpaces "
              + String.join(" ", OF_JSON));

  /** Spark 3.5 has no such setting, and writes an object anew. */
  private static final String EXACT_JSON = "spark.sql.json.enableExactStringParsing";

  private final Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private static Set<String> names(String list) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(Arrays.asList(list.split(" ")));
    return names;
  }

  /** Returns whether it is one of them. */
  boolean take(String name, String value) throws IOException {
    if (name.equalsIgnoreCase("singleVariantColumn")) {
      throw new IOException(
          "recut gives no variants\n  load the records without options, and use parse_json(value)");
    } else if (name.equalsIgnoreCase("rowValidationXSDPath")) {
      throw new IOException(
          "recut reads no XSD\n  validate the files first, and leave out " + name);
    } else if (SWITCHES.contains(name)) {
      TableOptions.parseSwitch(name, value, false);
    } else if (name.matches("(?i)maxColumns|maxCharsPerColumn") && !value.matches("-?\\d{1,10}")) {
      throw new IOException(name + " takes a number");
    }
    boolean isKnown =
        Arrays.asList(OF_CSV, OF_JSON, OTHERS, IDLE).stream().anyMatch(s -> s.contains(name));
    if (isKnown) {
      given.put(name, value);
    }
    return isKnown;
  }

  boolean isEmpty() {
    return given.isEmpty();
  }

  /** Whether some option is Spark's alone. */
  boolean hasUnshared() {
    return !SHARED.containsAll(given.keySet());
  }

  /** Null if it is not given. */
  String get(String name) {
    return given.get(name);
  }

  /** "csv" or "json" if some option is of that reader alone; else null. */
  String format() {
    Set<String> names = given.keySet();
    return names.stream().anyMatch(OF_JSON::contains)
        ? "json"
        : names.stream().anyMatch(OF_CSV::contains) ? "csv" : null;
  }

  String corruptColumn(SQLConf session) {
    return given.getOrDefault("columnNameOfCorruptRecord", session.columnNameOfCorruptRecord());
  }

  /** With what the session and the JDK know that bears on them. The names are in lower case. */
  Map<String, String> toSettings(SQLConf session, ZoneId zone) {
    Map<String, String> settings = new HashMap<>();
    given.forEach((name, value) -> settings.put(name.toLowerCase(Locale.ROOT), value));
    rename(settings, "delimiter", "sep");
    settings.put("corrupt-column", corruptColumn(session));
    settings.put("case-sensitive", String.valueOf(session.caseSensitiveAnalysis()));
    settings.put(
        "keeps-json-text",
        session.isModifiable(EXACT_JSON) ? session.getConfString(EXACT_JSON) : "false");
    settings.put("today", String.valueOf(LocalDate.now(zone).toEpochDay()));
    if (given.containsKey("locale")) {
      Locale locale = Locale.forLanguageTag(given.get("locale"));
      DecimalFormatSymbols marks = DecimalFormatSymbols.getInstance(locale);
      settings.put("decimal-mark", String.valueOf(marks.getDecimalSeparator()));
      settings.put("thousands", String.valueOf(marks.getGroupingSeparator()));
      StringBuilder months = new StringBuilder();
      for (TextStyle style : Arrays.asList(TextStyle.FULL, TextStyle.SHORT)) {
        for (Month month : Month.values()) {
          months.append(month.getDisplayName(style, locale)).append('\n');
        }
      }
      settings.put("months", months.toString());
    }
    return settings;
  }

  /**
   * Adds them to recut's {@code own}, for a reading by recut's rules. {@code reason} is what asks
   * for those, or null if the records are not typed.
   */
  void addTo(Map<String, String> own, String reason) throws IOException {
    Map<String, String> options = new HashMap<>();
    for (Map.Entry<String, String> option : given.entrySet()) {
      String name = option.getKey();
      if (SHARED.contains(name) || name.matches("(?i)rowTag|delimiter|nullValue|charset")) {
        options.put(name.toLowerCase(Locale.ROOT), option.getValue());
      } else if (!IDLE.contains(name)
          && !(name + "=" + option.getValue())
              .matches(
                  "(?i)multiLine=.*|ignoreSurroundingSpaces=.*|enforceSchema=true|mode=FAILFAST")) {
        throw new IOException(
            String.format(
                "option(\"%s\") is for Spark's rules, and %s asks for recut's own%n  change one of"
                    + " them; recut has rejects for bad records, and date-format for dates",
                name, reason != null ? reason : "a table of records"));
      }
    }
    options.remove("inferschema");
    rename(options, "rowtag", "xml");
    rename(options, "delimiter", "sep");
    rename(options, "nullvalue", "null");
    rename(options, "charset", "encoding");
    // Spark's escape acts only inside quotes. A database dump needs recut's own.
    if (reason != null && !own.containsKey("unescape") && !"".equals(options.get("quote"))) {
      rename(options, "escape", "quote-escape");
    }
    options.forEach(own::putIfAbsent);
  }

  private static void rename(Map<String, String> options, String sparks, String ours) {
    String value = options.remove(sparks);
    if (value != null) {
      options.putIfAbsent(ours, value);
    }
  }
}
