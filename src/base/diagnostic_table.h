/* Every warning, and every failure that is about the input. base/diagnostic.h includes this several times.
 *
 * ROW(ID, code, level, option, template)
 *   code      public and stable, and listed in docs/messages.md; rows that mean the same share one
 *   level     NOTE; WARNING, which `check` counts, so it needs evidence of damage; or a failure's status
 *   option    the one most likely to settle it, or NULL
 *   template  follows the file's name. Advice goes on a second line; a bad record's takes no argument.
 */
// clang-format off

/* Options */
ROW(UNKNOWN_OPTION, "unknown-option", USAGE, NULL, "there is no option " OPTION("%s"))
ROW(AMBIGUOUS_DELIMITER, "unknown-option", USAGE, NULL,
    OPTION("delimiter") " could mean two things: use " OPTION("sep") " for what separates fields, or "
    OPTION("record-delimiter") " for what ends a record")
ROW(OPTION_TOO_LONG, "usage", USAGE, NULL, OPTION("%s") " is %zu bytes long, and the limit is %" PRIu64)
ROW(OPTION_OUT_OF_SCOPE, "unused-option", USAGE, NULL, OPTION("%s") " has no effect on %s; leave it out")
ROW(QUOTE_ESCAPE_CONFLICTS, "usage", USAGE, "quote-escape",
    OPTION("quote-escape") " needs a quote, and does not go with " OPTION("escape") " or " OPTION("unescape"))
ROW(UNESCAPE_CONFLICTS, "usage", USAGE, "escape",
    OPTION("unescape") " needs an escape that is not the quote; leave " OPTION("escape") " out for a "
    "backslash")
ROW(BYTES_WITH_ENCODING, "usage", USAGE, "encoding",
    OPTION("bytes") " counts the file's own bytes, and " OPTION("encoding") " would change their number\n"
    "  add " OPTION("widths") " to decode each field once it is cut; " OPTION_AS("widths", "*") " makes one field")
ROW(BYTES_WITH_WIDE_TEXT, "usage", USAGE, "encoding",
    OPTION("bytes") " with " OPTION("widths") " needs an encoding in which a space is one byte, and '%s' is "
    "none")
ROW(TWO_FIELD_SYNTAXES, "usage", USAGE, NULL,
    OPTION("%s") " and " OPTION("%s") " are different ways to find fields; give only one")
ROW(WIDTH_MALFORMED, "usage", USAGE, "widths",
    OPTION("widths") " cannot take '%s'\n"
    "  write NAME:WIDTH, a WIDTH alone, or :WIDTH to leave a field out; the last width may be *, for the rest")
ROW(WIDTHS_KEEP_NOTHING, "usage", USAGE, "widths", OPTION("widths") " leaves out every field")
ROW(WIDTHS_PAST_BYTES, "usage", USAGE, "widths",
    OPTION("widths") " adds up to %zu, but a record has only %" PRIu64 " bytes")
ROW(FIELDS_IN_OTHER_FORM, "usage", USAGE, "as",
    OPTION("fields") " goes with " OPTION("as") " csv, tsv, json or excel, not with " OPTION_AS("as", "%s"))
ROW(JOIN_IN_OTHER_FORM, "usage", USAGE, "as",
    OPTION("join") " goes only with " OPTION_AS("as", "line") ", not with " OPTION_AS("as", "%s"))
ROW(FORM_NEEDS_FIELDS, "usage", USAGE, "fields",
    OPTION_AS("as", "%s") " needs fields; choose them with " OPTION_AS("fields", "LIST") "\n"
    "  %s")
ROW(STEP_WITHOUT_SORT, "usage", USAGE, "reducers",
    OPTION_AS("reducers", "0") " skips the sort, so there is nothing for " OPTION("%s") " to read")
ROW(SORT_NEEDS_LINES, "usage", USAGE, "as",
    "the sort takes lines, and in this form records do not end in LF\n"
    "  add a " OPTION("map") " that writes lines, use " OPTION_AS("as", "line") ", or skip the sort with "
    OPTION_AS("reducers", "0"))
ROW(OPTION_NEEDS_COLUMNS, "usage", USAGE, "sep",
    OPTION("%s") " needs fields, and these records have none\n"
    "  rows of " OPTION("csv") " have fields, and " OPTION("sep") " gives them to records of "
    OPTION("lines") " or " OPTION("record-delimiter"))
ROW(FORM_NEEDS_COLUMNS, "usage", USAGE, "sep",
    OPTION_AS("as", "%s") " needs fields, and these records have none\n"
    "  rows of " OPTION("csv") " have fields, and " OPTION("sep") " gives them to records of "
    OPTION("lines") " or " OPTION("record-delimiter") "\n"
    "  or pick fields by a pattern, with " OPTION_AS("fields", "~(?<name>...)"))

/* Files, compression and encodings */
ROW(DATA_CUT_OFF, "compression-damaged", IO, NULL,
    "the %s data is cut off after %" PRIu64 " bytes\n"
    "  copy or download the file again")
ROW(DATA_CORRUPT, "compression-damaged", IO, NULL,
    "the %s data is corrupt (noticed after %" PRIu64 " compressed bytes)\n"
    "  copy or download the file again")
ROW(DATA_APPENDED, "compression-damaged", IO, NULL,
    "what follows the first %" PRIu64 " bytes is not %s data, or is cut off\n"
    "  check whether something was appended to the file")
ROW(WINDOW_TOO_LARGE, "window-too-large", LIMIT, "memory",
    "the %s data needs a window above the limit of %s\n"
    "  set " OPTION("memory") " to the size of its window")
ROW(GZIP_ZEROS, "compression-gap", WARNING, NULL,
    "the gzip member at stored byte %" PRIu64 " follows zeros, which may stand where other members were lost")
ROW(BGZF_UNFINISHED, "compression-unfinished", WARNING, NULL,
    "the BGZF data has no end marker, so it may be cut off")
ROW(NOT_COMPRESSED, "not-compressed", WARNING, NULL,
    "is named as %s data, but does not start like it; it is read as it is")
ROW(NOT_COMPRESSED_NOR_TEXT, "compression-damaged", IO, NULL,
    "is named as %s data, but starts like neither that nor text\n"
    "  copy or download the file again, or rename it to read it as it is")
ROW(UNMARKED_WIDE_TEXT, "encoding", USAGE, "encoding",
    "its NUL bytes look like %s without a byte-order mark\n"
    "  use " OPTION_AS("encoding", "%s") ", or " OPTION_AS("encoding", "utf-8") " if they are data")
ROW(UNMARKED_WIDE_TEXT_OR_BINARY, "encoding", USAGE, "encoding",
    "its NUL bytes look like %s without a byte-order mark\n"
    "  use " OPTION_AS("encoding", "%s") "; if they are data, read it by " OPTION_AS("bytes", "N") ", or in a "
    "code page such as " OPTION_AS("encoding", "latin1"))
ROW(MARK_CONTRADICTS, "encoding", USAGE, "encoding",
    "its byte-order mark says %s, but " OPTION("encoding") " says %s\n"
    "  leave " OPTION("encoding") " out for this file")
ROW(BYTE_ORDER_UNKNOWN, "encoding", USAGE, "encoding",
    "it has no byte-order mark\n"
    "  use " OPTION_AS("encoding", "%sLE") ", as Windows writes it, or %sBE")
ROW(MARK_AS_DATA, "byte-order-mark", NOTE, NULL,
    "starts like a UTF-8 byte-order mark, which " OPTION("bytes") " takes for data; if it is one, drop it "
    "with `tail -c +4`")
ROW(FILE_GREW, "file-grew", WARNING, NULL,
    "grew while it was being read; only its first %" PRIu64 " bytes were read")
ROW(FILE_CHANGED, "file-changed", IO, NULL,
    "the file shrank or was overwritten while it was being read\n"
    "  run again when nothing is changing it")
ROW(FILE_SHRANK, "file-changed", IO, NULL,
    "the file shrank while it was being read\n"
    "  run again when nothing is changing it")
ROW(NAME_WITH_UNDERSCORE, "underscore-name", USAGE, NULL,
    "its name starts with _, which Hadoop skips, but it may hold data\n"
    "  to read it, name it as another input, or take the _ off\n"
    "  to leave it out, name only the files that you want, or put a dot before the _")
ROW(NO_LIBZIP, "zip-unsupported", IO, NULL,
    "reading a zip archive needs %s, which is not installed\n"
    "  install libzip, or pipe it through unzip -p")
ROW(ZIP_ENCRYPTED, "zip-unsupported", USAGE, NULL,
    "is encrypted\n"
    "  unpack it with its password first")
ROW(ZIP_METHOD, "zip-unsupported", USAGE, NULL,
    "is compressed by zip method %d, which libzip does not read\n"
    "  pipe it through unzip -p or 7z x -so")
ROW(ZIP_NAME_REPEATS, "zip-unsupported", USAGE, NULL,
    "the archive has two members of this name\n"
    "  pipe it through unzip -p to read both")
ROW(ZIP_IS_DOCUMENT, "zip-unsupported", USAGE, NULL,
    "this is a workbook or another office document in a zip archive, not text\n"
    "  save a workbook as CSV first")
ROW(ZIP_HAS_NO_FILES, "zip-member-missing", IO, NULL, "the zip archive has no files, other than hidden ones")
ROW(ZIP_LACKS_MEMBER, "zip-member-missing", IO, NULL, "the zip archive has no such member")
ROW(ZIP_INCOMPLETE, "compression-damaged", IO, NULL,
    "the zip archive is cut off or damaged, or is one of several volumes\n"
    "  fetch it again, or try zip -FF")
ROW(ZIP_DAMAGED, "compression-damaged", IO, NULL, "the zip archive is damaged: %s")
ROW(ZIP_CHANGED, "file-changed", IO, NULL,
    "the zip archive was replaced or overwritten while it was being read\n"
    "  run again when nothing is changing it")
ROW(INDEX_UNUSED, "index-unused", NOTE, NULL, "the index %s and is not used; renew it with recut index")
ROW(INDEX_USELESS, "index-useless", NOTE, NULL,
    "it can only be decoded from its start, so its index saves nothing\n"
    "  copy it with recut cat -o COPY.zst, which can be read in parallel")

/* Any framing */
ROW(RECORD_TOO_LONG, "record-too-long", LIMIT, "max-record",
    "record is longer than " OPTION("max-record") " (%s)\n"
    "  check that the framing suits the file, or raise " OPTION("max-record") " (up to 1G)")
ROW(RECORD_STILL_OPEN, "record-too-long", LIMIT, "max-record",
    "record is still open at " OPTION("max-record") " (%s)\n"
    "  raise " OPTION("max-record") " (up to 1G) or, if the record is damaged, use "
    OPTION_AS("rejects", "FILE"))
ROW(EXTENSIONS_DIFFER, "framing-needed", USAGE, NULL,
    "%s would be read with " OPTION("%s") ", but %s with " OPTION("%s") "; give a framing flag for all "
    "inputs")
ROW(TOO_MANY_SPLITS, "limit", LIMIT, "split-size",
    "splits of %s would be more than %d; raise " OPTION("split-size"))
ROW(BETTER_FRAMING, "other-framing", NOTE, NULL, "%s")
ROW(FOOTER_TOO_LONG, "record-too-long", LIMIT, "footer",
    "the records that may be the footer are longer than %s\n"
    "  lower " OPTION("footer") ", or raise " OPTION("max-record") " (up to 1G)")
ROW(TRAILER_MISSING, "trailer", IO, "trailer",
    "the trailer is missing: %s\n"
    "  the file may be cut off; if it is whole, check the pattern of " OPTION("trailer"))
ROW(TRAILER_DISAGREES, "trailer", IO, "trailer",
    "the trailer gives a %s of %s, but the file has %" PRIu64 " %s\n"
    "  %s")
ROW(TRAILER_FAULT, "trailer", WARNING, "trailer", "%s")
ROW(FOOTER_AS_ROWS, "footer", WARNING, "footer",
    "row %" PRIu64 " seems to be %s, not data: %s\n"
    "  drop %s with %s")
ROW(UNITS_AS_ROW, "subheader", WARNING, "skip-after-header",
    "row %" PRIu64 " seems to hold %s, not data: %s\n"
    "  drop it with " OPTION_AS("skip-after-header", "%" PRIu64))
ROW(REJECTS_PAST_COUNT, "too-many-rejects", LIMIT, "max-rejects",
    "more records are bad than " OPTION_AS("max-rejects", "%s") " allows%s%s\n"
    "  check that the options suit the input, or raise " OPTION("max-rejects"))
ROW(REJECTS_PAST_SHARE, "too-many-rejects", LIMIT, "max-rejects",
    "%" PRIu64 " of %" PRIu64 " records are bad, which is more than %s%s%s\n"
    "  check that the options suit the input, or allow any number with " OPTION_AS("max-rejects", "100%%"))
ROW(RECORDS_SET_ASIDE, "records-rejected", WARNING, "rejects",
    "%" PRIu64 " bad %s set aside in %s (%" PRIu64 " %s)")
ROW(NO_DELIMITER, "unmatched", WARNING, "record-delimiter", "the delimiter '%s' never occurs")
ROW(DELIMITER_NEARLY_OCCURS, "unmatched", USAGE, "record-delimiter",
    "the delimiter '%s' occurs only with another line end, or with spaces before that\n"
    "  spell " OPTION("record-delimiter") " as the file does, or use " OPTION("exact") " if the file is one "
    "record")
ROW(NO_START_LINE, "unmatched", WARNING, "start", "no line matches the start pattern '%s'")
ROW(NO_ELEMENT, "unmatched", WARNING, "xml", "no element is called '%s' (letter case counts)")

/* Lines, delimiters and sequences */
ROW(TOO_FEW_LINES, "short-last-record", WARNING, "lines", "the last record has only %" PRIu64 " of %zu lines")
ROW(TOO_FEW_BYTES, "cut-off", BAD_RECORD, "bytes",
    "the last record has only %zu of %zu bytes\n"
    "  check " OPTION("bytes") ", which counts any line end or byte-order mark too")
ROW(FASTA_NO_TITLE, "fasta-syntax", BAD_RECORD, NULL, "text comes before the first line that starts with >")
ROW(START_GAVE_UP, "pattern-too-slow", LIMIT, "start", OPTION("start") ": %.180s")
ROW(FASTQ_NO_TITLE, "fastq-syntax", BAD_RECORD, NULL, "entry does not start with @")
ROW(FASTQ_NO_PLUS, "fastq-syntax", BAD_RECORD, NULL,
    "entry has no + line before the next line that starts with @")
ROW(FASTQ_CUT_OFF, "cut-off", BAD_RECORD, NULL,
    "entry is cut off at the end of the file, before its quality is complete")
ROW(FASTQ_QUALITY, "fastq-syntax", BAD_RECORD, NULL,
    "quality is not as long as the sequence, which has %zu letters")

/* Rows */
ROW(TWO_SEPARATORS, "separator", USAGE, "sep",
    "its rows can be divided in two ways\n"
    "  name the separator: " OPTION_AS("sep", "%s") " or " OPTION_AS("sep", "%s"))
ROW(RARE_SEPARATOR, "separator", USAGE, "sep",
    "its separator seems to be an unusual one\n"
    "  if so, use " OPTION_AS("sep", "%s") "; if it has only one column, use " OPTION_AS("sep", "%s"))
ROW(LONG_SEP_LINE, "separator", USAGE, "sep",
    "the sep= line names more than one byte; give the separator with " OPTION("sep"))
ROW(NO_SEPARATOR, "separator", NOTE, "sep",
    "the separator '%s' never occurs%s, so each record is one field; check " OPTION("sep"))
ROW(TITLE_SKIPPED, "title", NOTE, "skip",
    "the header is on line %" PRIu64 ", and the title above it is skipped, as by "
    OPTION_AS("skip", "%" PRIu64))
ROW(COMMENTS_SKIPPED, "title", NOTE, "comment",
    "the header is on line %" PRIu64 ", and the lines above it are skipped; to drop lines that start with # "
    "among the rows too, use " OPTION_AS("comment", "#"))
ROW(NO_PLAIN_HEADER, "title", USAGE, "skip",
    "this looks like a title, but no header is plain under it; drop it with "
    OPTION_AS("skip", "%" PRIu64) "\n"
    "  add " OPTION("no-header") " if the table has no header")
ROW(NO_PLAIN_HEADER_RECORD, "title", USAGE, "skip",
    "this looks like a title, but no header is plain under it; drop it with "
    OPTION_AS("skip", "%" PRIu64) "\n"
    "  leave " OPTION("header") " out if the table has no header")
ROW(TITLE_OR_HEADER, "title", USAGE, "skip",
    "this looks like a title, but no header is plain under it; drop it with "
    OPTION_AS("skip", "%" PRIu64) "\n"
    "  add " OPTION("no-header") " if the table has no header; or use " OPTION("header") " alone if this "
    "line is the header")
ROW(TITLE_OR_ONE_NAME, "title", USAGE, "skip",
    "this looks like a title, but no header is plain under it; drop it with "
    OPTION_AS("skip", "%" PRIu64) "\n"
    "  add " OPTION("no-header") " if the table has no header\n"
    "  if this line is the header, use " OPTION("row-names") " alone, or " OPTION("sep") " if each row is "
    "one value")
ROW(HEADER_STANDS_LOWER, "title", USAGE, "skip",
    "the header seems to be on line %" PRIu64 "; drop the lines above it with " OPTION_AS("skip", "%" PRIu64))
ROW(HEADER_MAY_BE_LOWER, "title", USAGE, "skip",
    "the header seems to be on line %" PRIu64 "; drop the lines above it with "
    OPTION_AS("skip", "%" PRIu64) "\n"
    "  or use " OPTION("header") " if this line is the header")
ROW(COMMENTS_AS_ROWS, "comments", USAGE, "comment",
    "lines that start with %s look like comments; drop them with " OPTION_AS("comment", "%s") "\n"
    "  if they are rows, use " OPTION("header") ", and " OPTION_AS("skip", "N") " for any lines above the "
    "header")
ROW(FIRST_ROW_IS_DATA, "header", USAGE, "no-header",
    "the first row looks like data\n"
    "  use " OPTION("no-header") " if it is, or " OPTION("header") " if it names the columns")
ROW(ROW_NAMES, "row-names", USAGE, "row-names",
    "every row has %zu fields, but the header has %zu\n"
    "  if each row starts with its name, as R writes them, use " OPTION("row-names") "\n"
    "  if another name is missing, drop this line with " OPTION_AS("skip", "N") " and add "
    OPTION("no-header"))
ROW(MOST_ROWS_TOO_WIDE, "header", USAGE, "skip",
    "most rows have more fields than the header, which has %zu; " OPTION_AS("columns", "%zu") " makes them "
    "bad records\n"
    "  if this line is not the header, drop it with " OPTION_AS("skip", "N") "; if the separator is "
    "another, use " OPTION("sep"))
ROW(HEADER_NEVER_ENDS, "unmatched", USAGE, "record-delimiter",
    "the delimiter '%.100s' never occurs, so the whole file would be the header\n"
    "  check " OPTION("record-delimiter"))
ROW(NAMES_IN_QUOTES, "quote", USAGE, "csv",
    "the header's names are in quotes, which only CSV reads\n"
    "  use " OPTION("csv") ", and give any delimiter as " OPTION("record-delimiter") "; add "
    OPTION_AS("quote", "") " if the quotes are plain text")
ROW(QUOTE_SWALLOWS_ROWS, "quote", USAGE, "quote",
    "a quote takes in lines that look like rows\n"
    "  use " OPTION_AS("quote", "") " if quotes in this file are plain text, or "
    OPTION_AS("quote", "\"") " if they enclose fields")
ROW(TEXT_AFTER_QUOTE, "quote", BAD_RECORD, "quote",
    "text follows the closing quote of field %zu\n"
    "  if quotes in this file are plain text, use " OPTION_AS("quote", ""))
ROW(QUOTE_NOT_CLOSED, "quote", BAD_RECORD, "quote",
    "quote in field %zu is not closed: text follows the next one, on\n"
    "  if quotes in this file are plain text, use " OPTION_AS("quote", ""))
ROW(QUOTE_OPEN_AT_END, "quote", BAD_RECORD, "quote",
    "quote in field %zu is not closed by the end of the file\n"
    "  if quotes in this file are plain text, use " OPTION_AS("quote", ""))
ROW(QUOTE_AFTER_BACKSLASH, "quote", BAD_RECORD, "quote-escape",
    "the quotes of field %zu do not pair up, and a backslash stands before a quote\n"
    "  if the file escapes its quotes so, use " OPTION_AS("quote-escape", "\\"))
ROW(EMPTY_LINES, "empty-rows", NOTE, "lines",
    "dropped %" PRIu64 " empty line%s, first at %s, which in a file of one column may be empty values; "
    OPTION_AS("lines", "1") " keeps them%s")
ROW(EMPTY_ROWS, "empty-rows", WARNING, NULL, "%" PRIu64 " empty %s only separators, and still %s")
ROW(ODD_WIDTHS, "row-width", NOTE, "columns",
    "%" PRIu64 " %s not have the %" PRIu64 " field%s of the %s, first at %s; "
    OPTION_AS("columns", "%" PRIu64) " makes such records bad")
ROW(ODD_WIDTHS_OF_MATCHES, "row-width", NOTE, NULL,
    "%" PRIu64 " %s not have the %zu field%s of the first match, first at %s")
ROW(WRONG_WIDTH, "row-width", BAD_RECORD, "columns", "record has %zu field%s, not %" PRIu64)
ROW(HEADER_AGAIN, "header-repeated", BAD_RECORD, NULL,
    "row repeats the header\n"
    "  if files were joined, name each as an input of its own")
ROW(WIDE_AFTER_BACKSLASH, "row-width", BAD_RECORD, "quote-escape",
    "row has %zu fields, but the header names only %zu, and a backslash stands before a quote\n"
    "  if the file escapes its quotes so, use " OPTION_AS("quote-escape", "\\"))
ROW(HEADER_TOO_WIDE, "too-many-columns", LIMIT, "no-header",
    "the header has %zu names, which is more than %d (the limit)\n"
    "  to pick fields by number, drop it with " OPTION_AS("skip", "1") " and " OPTION("no-header"))
ROW(ROW_TOO_WIDE, "row-width", BAD_RECORD, NULL, "row has %zu fields, but the header names only %zu")

/* Fixed widths and logfmt */
ROW(BYTES_ACROSS_LINES, "usage", USAGE, "bytes",
    "its lines have %zu bytes with their ends, so records of %zu would cut across them\n"
    "  use " OPTION_AS("bytes", "%zu"))
ROW(TEXT_PAST_WIDTHS, "row-width", BAD_RECORD, "widths",
    "'%s' stands past the last field, which ends after %zu %s\n"
    "  check " OPTION("widths") "; a last width of * takes the rest, and :* leaves it out")
ROW(FIELD_NOT_IN_ENCODING, "encoding", BAD_RECORD, "encoding",
    "the field '%s' is not valid %s\n"
    "  check " OPTION("encoding") ", and that " OPTION("widths") " counts bytes and cuts no character")
ROW(LOGFMT_UNCLOSED, "quote", BAD_RECORD, NULL, "the quote that opens the value of '%s' is never closed")
ROW(LOGFMT_UNCLOSED_IN_LINE, "quote", BAD_RECORD, "start",
    "the quote that opens the value of '%s' is not closed on its line\n"
    "  if values span lines, say how an entry begins with " OPTION("start") "; else set such records aside "
    "with " OPTION_AS("rejects", "FILE"))
ROW(LOGFMT_CLOSED_EARLY, "quote", BAD_RECORD, NULL,
    "text follows the closing quote of '%s'; a quote inside a value needs a backslash")

/* JSON */
ROW(JSON_FAULT_AT_END, "json-syntax", BAD_RECORD, NULL, "%s at the end of")
ROW(JSON_FAULT, "json-syntax", BAD_RECORD, NULL, "%s%s at '%s' on")
ROW(JSON_ENCODING, "encoding", BAD_RECORD, "encoding",
    "%s at '%s' on\n"
    "  if the file is not UTF-8, name its encoding with " OPTION("encoding"))
ROW(JSON_STRAY, "json-syntax", BAD_RECORD, NULL, "%s on")
ROW(JSON_COMMENT, "json-syntax", BAD_RECORD, NULL, "JSON allows no comments")
ROW(JSON_NO_COMMA, "json-syntax", BAD_RECORD, NULL, "expected , or %s")
ROW(JSON_EARLY_BRACKET, "json-syntax", BAD_RECORD, NULL, "the %s goes on after this %c")
ROW(JSON_EXTRA_COMMA, "json-syntax", BAD_RECORD, NULL, "%s has a %s")
ROW(JSON_ARRAY_CUT_OFF, "cut-off", BAD_RECORD, NULL, "array is cut off before this value")
ROW(JSON_CUT_OFF, "cut-off", BAD_RECORD, NULL, "%s is cut off at the end of the file")
ROW(NOTHING_AT_PATH, "unmatched", USAGE, "path", "nothing is at " OPTION_AS("path", "%s"))
ROW(NO_OBJECT_AT_PATH, "unmatched", USAGE, "members", "no object is at " OPTION_AS("members", "%s"))
ROW(VALUES_LACK_OBJECT, "path-missing", WARNING, "members",
    "%" PRIu64 " top-level %s no object at " OPTION_AS("members", "%s"))
ROW(JSON_CLOSED_EARLY, "json-syntax", LIMIT, NULL,
    "the document has closed before this, so a } too many may have ended the object of records early\n"
    "  the members after that } were not read; find it and delete it")
ROW(JSON_CLOSED_LATE, "cut-off", LIMIT, NULL,
    "the document lacks its last }, so a member that lacks its own may have taken in those after it\n"
    "  if the file is only cut off, add the }")
ROW(OBJECT_OF_RECORDS, "framing-needed", USAGE, "members",
    "it is one JSON value, with an object of records in it\n"
    "  use%s for a row from each member, or " OPTION("json") " for one row in all")
ROW(KEY_NEEDS_NAMES, "usage", USAGE, "with",
    OPTION_AS("with", "key") " needs records that have names, as with " OPTION("members") " or " OPTION("xml"))
ROW(VALUES_LACK_PATH, "path-missing", WARNING, "path",
    "%" PRIu64 " top-level %s nothing at " OPTION_AS("path", "%s"))

/* XML */
ROW(XML_FAULT, "xml-syntax", BAD_RECORD, NULL, "%s; it opens on")
ROW(NESTED_COMMENT, "xml-syntax", BAD_RECORD, NULL,
    "a comment holds another <!--, so its end may be damaged; it opens on")
ROW(ENTITY_UNKNOWN, "xml-entity", BAD_RECORD, "dtd",
    "the entity &%s; is not declared\n"
    "  give the DTD that declares it with " OPTION_AS("dtd", "FILE"))
ROW(ENTITY_EXTERNAL, "xml-entity", BAD_RECORD, NULL,
    "the entity &%s; lies in another file, which recut never opens")
ROW(ENTITY_BETWEEN_RECORDS, "xml-entity", BAD_RECORD, NULL,
    "this entity may hold records, but only those inside a record are expanded\n"
    "  if you trust the document, expand it first with xmllint --noent")
ROW(ENTITY_MALFORMED, "xml-entity", BAD_RECORD, NULL, "in the text of an entity, a %s")
ROW(RECORD_EXPANDS, "xml-expansion", BAD_RECORD, NULL,
    "entities and defaults add more than %d times the record, or %d times it plus 1M (the limit)")
ROW(DTD_EXPANDS, "xml-expansion", LIMIT, NULL,
    "the DTD expands to more than 8M and 100 times its size (the limit)")
ROW(DTD_TOO_LARGE, "xml-expansion", LIMIT, NULL, "the DTD has more than %d %s (the limit)")
ROW(DOCTYPE_MALFORMED, "xml-dtd", BAD_RECORD, NULL, "line %lu of the file's DOCTYPE is malformed: %s")
ROW(GIVEN_DTD_MALFORMED, "xml-dtd", USAGE, "dtd",
    "line %lu of the file of " OPTION("dtd") " is malformed: %s")
ROW(LATE_DECLARATION, "xml-dtd", LIMIT, NULL,
    "this declaration is not in the DOCTYPE that starts the file, within its first 16M\n"
    "  give each document a file of its own, as recut split --start '^<\\?xml' --records 1 does")
ROW(NESTED_SECTION, "xml-nested-section", NOTE, NULL,
    "%" PRIu64 " %s%s another %s, the first at %s; if its end is damaged, it has swallowed records")
ROW(XML_STRAY_END, "xml-syntax", BAD_RECORD, NULL, "end tag has no start tag")
ROW(XML_OPEN_TOO_DEEP, "too-deep", BAD_RECORD, NULL,
    "element is not closed within %d levels of nesting, the limit")
ROW(XML_TOO_DEEP, "too-deep", BAD_RECORD, NULL, "more than %d levels of nesting, the limit")
ROW(XML_ELEMENT_CUT_OFF, "cut-off", BAD_RECORD, NULL, "element is not closed by the end of the file")
ROW(XML_CUT_OFF, "cut-off", BAD_RECORD, NULL, "the document is cut off, with %u %s still open")

/* Keys and forms */
ROW(FIELD_NEVER_FOUND, "missing-key", NOTE, "fields",
    "no record that was written has the field '%s'\n"
    "  %s")
ROW(NAME_NOT_IN_HEADER, "missing-key", WARNING, NULL, "the header has no '%s', so it is null in these rows")
ROW(NAME_IN_NO_HEADER, "missing-key", USAGE, NULL,
    "the header has no '%s'%s\n"
    "  its names are %s")
ROW(KEY_IN_NO_RECORD, "missing-key", USAGE, NULL,
    "no record has the key '%s'\n"
    "  %s")
ROW(KEY_MATCHES_TWICE, "repeated-key", BAD_RECORD, NULL,
    "'%s' matches %u times; take the first with '%s', or all with '%s'\n"
    "  for a row for each in XML, name the element that repeats with " OPTION("each"))
ROW(EACH_NEEDS_TREES, "usage", USAGE, "each",
    OPTION("each") " takes the lists inside JSON or XML records, and these are read as neither")
ROW(EACH_ATTRIBUTE, "usage", USAGE, "each", OPTION("each") " takes a path of elements, and '%s' ends in an attribute")
ROW(EACH_IN_OTHER_FORM, "usage", USAGE, "as",
    OPTION("each") " does not go with " OPTION_AS("as", "verbatim") ", since no line end belongs to an item")
ROW(EACH_IN_NO_RECORD, "path-missing", USAGE, "each",
    "no record has the path '%s' of " OPTION("each") "\n"
    "  %s")
ROW(EACH_NEVER_FOUND, "path-missing", WARNING, "each",
    "no record has the path '%s' of " OPTION("each") ", so there are no rows\n"
    "  %s")
ROW(ENTITY_AMONG_ITEMS, "xml-entity", BAD_RECORD, NULL,
    "an entity holds elements on the path of " OPTION("each") ", which have no place of their own in the file")
ROW(ROOT_KEY_IN_PIPE, "root-key", USAGE, NULL,
    "'%s' is not found before the records, and a pipe cannot be read twice\n"
    "  check the key, or save the input to a file")
ROW(ROOT_KEY_IN_TASK, "root-key", USAGE, NULL,
    "'%s' is not found before the records, where each task must find it\n"
    "  check the key, or read its value once with the command recut and pass that to the job")
ROW(ROOT_KEY_AT_RECORDS, "root-key", USAGE, NULL,
    "'%s' leads to the records, and $/ gives only what lies outside them\n"
    "  a key of the record needs no $/")
ROW(ROOT_KEY_AGAIN, "root-key", USAGE, NULL,
    "'%s' was taken from before the records, and may match here again\n"
    "  put [1] after each of its names for the first match, or [*] for all; if each group of records has its "
    "own, read the groups with " OPTION("xml") ", their records with " OPTION("each") ", and the key with ../")
ROW(LATER_JSON_DOCUMENT, "several-documents", USAGE, "each",
    "this is in another document than the one that $/ was settled for\n"
    "  make each document a record with " OPTION("json-values") ", and give the path to " OPTION("each"))
ROW(LATER_XML_DOCUMENT, "several-documents", USAGE, "each",
    "this is in another document than the one that $/ was settled for\n"
    "  make each document a record with its root's name in " OPTION("xml") ", and give the path to " OPTION("each"))
ROW(ROOT_TOO_LONG, "record-too-long", LIMIT, "max-record",
    "what the keys with $/ lead to is longer than %s\n"
    "  choose a smaller part, or raise " OPTION("max-record"))
ROW(ROOT_DAMAGED, "root-key", USAGE, NULL, "the document is damaged where a key with $/ leads")
ROW(ALIAS_IS_MEMBER, "ambiguous-key", BAD_RECORD, NULL,
    "'%s' reads as NAME=KEY, but is also a member's name; for the member, put a / before it")
ROW(PATTERN_DOES_NOT_PARSE, "pattern-mismatch", BAD_RECORD, NULL,
    "the pattern with named groups does not match the record")
ROW(EMPTY_LINE_DOES_NOT_PARSE, "pattern-mismatch", BAD_RECORD, "start",
    "the line is empty, so the pattern with named groups does not match it\n"
    "  to read each line that has text as a record, use " OPTION_AS("start", "."))
ROW(MALFORMED_RECORD, "xml-syntax", BAD_RECORD, NULL, "%s")
ROW(NUL_IN_RECORD, "nul-byte", BAD_RECORD, "as",
    "record holds a NUL byte, which " OPTION_AS("as", "nul") " would take for its end\n"
    "  choose another form with " OPTION("as") ", or name the encoding with " OPTION("encoding") " if the "
    "file is UTF-16")
ROW(NOT_UTF8_FOR_FORM, "encoding", BAD_RECORD, "encoding",
    "record is not valid UTF-8, which %s needs\n"
    "  name the file's encoding with " OPTION("encoding") ", such as gbk or windows-1252")
ROW(SURROGATE_FOR_EXCEL, "encoding", BAD_RECORD, NULL,
    "a field has an escaped lone surrogate, which the excel form cannot hold")
ROW(HEADER_NOT_UTF8_FOR_FORM, "encoding", USAGE, "encoding",
    "the header is not valid UTF-8, which %s needs\n"
    "  name the file's encoding with " OPTION("encoding") ", such as gbk or windows-1252")
ROW(NOT_AS_DECLARED, "encoding", BAD_RECORD, "encoding",
    "record is not valid %s, as its file declares\n"
    "  name the file's true encoding with " OPTION("encoding"))
ROW(PARQUET_PAGE_TOO_LONG, "parquet-limit", LIMIT, NULL,
    "a column takes about 2G or more in one row, which a Parquet page cannot hold")
ROW(PARQUET_FOOTER_TOO_LONG, "parquet-limit", LIMIT, "fields",
    "the Parquet file's footer would pass 2G\n"
    "  write fewer columns with " OPTION("fields") ", or several files")
ROW(PARQUET_NO_COLUMNS, "parquet-limit", USAGE, NULL, "a Parquet file needs at least one column")
ROW(PARQUET_CODEC, "parquet-codec", USAGE, "compress",
    "Parquet takes zstd, gzip or none for " OPTION("compress") ", not '%s'")
ROW(PARQUET_IN_CODEC, "parquet-codec", USAGE, "compress",
    "Parquet is compressed within, and no reader opens it inside a %s file\n"
    "  name it .parquet, and choose its codec with " OPTION("compress"))
ROW(PARQUET_TO_TERMINAL, "parquet-to-terminal", USAGE, "output",
    "Parquet is binary, so it is not written to a terminal\n"
    "  name a file with " OPTION("output"))
ROW(TOO_MANY_TABLES, "too-many-tables", LIMIT, "fields",
    "the lists of these records would make more than %d tables\n"
    "  choose some with " OPTION("fields") ", or give an object whose keys are data the type map with "
    OPTION("types"))
ROW(TABLES_NEED_FOLDER, "usage", USAGE, "output",
    "related tables are files, so they need " OPTION("output") " to name a new directory")
ROW(FORM_OF_TABLES, "usage", USAGE, "as",
    "related tables take parquet, csv, tsv or excel for " OPTION("as") ", not '%s'")
ROW(CODEC_OF_TABLES, "usage", USAGE, "compress",
    "related tables take zstd, gzip or none for " OPTION("compress") ", not '%s'")
ROW(NAME_UNWRITABLE, "output-name", USAGE, "output",
    "recut does not write .%.*s files\n"
    "  %s")
ROW(NAME_OF_PARQUET, "output-name", USAGE, "output",
    "is named as Parquet, but this output is text\n"
    "  only the records of cat, grep and sort are written as Parquet, and in no other form")
ROW(NAME_OF_OTHER_RECORDS, "output-name", USAGE, "output",
    "recut cannot turn these records into .%.*s\n"
    "  name the output .csv, .tsv or .jsonl, or choose its form with " OPTION("as"))
ROW(NAME_NEEDS_FIELDS, "output-name", USAGE, "as",
    "is named as a table, but the records have no fields\n"
    "  divide them with " OPTION("csv") " or " OPTION("sep") ", or keep them whole with "
    OPTION_AS("as", "raw"))
ROW(NAME_OF_REPORT, "output-name", USAGE, "output",
    "the report is plain text, not .%.*s\n"
    "  name it .txt; " OPTION_AS("rejects", "FILE") " lists bad records as JSON")
ROW(NAME_NEEDS_FRAMING, "output-name", USAGE, "as",
    "would be read as plain lines, but looks like %s\n"
    "  to convert it for %s, add%s; to keep its lines, use " OPTION_AS("as", "raw"))
ROW(HEADERS_DIFFER, "tables-differ", USAGE, "as",
    "its header differs from that of %s, so they cannot be printed as one table\n"
    "  here:  %s\n"
    "  there: %s\n"
    "  read them one at a time, or use " OPTION_AS("as", "json"))
ROW(SEPARATORS_DIFFER, "tables-differ", USAGE, "sep",
    "its separator is '%s', but that of %s is '%s'\n"
    "  use " OPTION_AS("as", "csv") " to give them one separator, or name theirs with " OPTION("sep"))
ROW(DECLARED_UNKNOWN, "encoding", USAGE, "encoding",
    "the declared encoding '%s' is not known; name the file's with " OPTION("encoding"))

/* Tables */
ROW(FIELD_ALWAYS_NULL, "missing-key", NOTE, "fields", "no record has a value for the field '%s'")
ROW(TOO_MANY_COLUMNS, "too-many-columns", LIMIT, "fields",
    "the table has more than %d columns (the limit), with those inside structs and lists\n"
    "  choose some with " OPTION("fields") ", keep a nested one as text with "
    OPTION_AS("types", "NAME:source") ", or make each JSON record one value with "
    OPTION_AS("types", "record:map<string,json>"))
ROW(TOO_SPARSE, "too-many-columns", LIMIT, "fields",
    "the records have %zu different names in all, so as columns their %" PRIu64 " rows would be nearly all "
    "nulls\n"
    "  choose some with " OPTION("fields") ", or make each record one value with "
    OPTION_AS("types", "record:%s"))
ROW(MISFIT, "misfit", BAD_RECORD, "types", "%s")
ROW(MISFIT_OF_GIVEN, "misfit", BAD_RECORD, "types",
    "%s\n"
    "  give the column another type with " OPTION("types"))
ROW(MISFIT_OF_MARKS, "misfit", BAD_RECORD, "decimal-mark",
    "column '%s' is %s%s, and '%s' does not fit it\n"
    "  say how its numbers are written with " OPTION("decimal-mark") " or " OPTION("thousands") ", or give "
    "it another type")
ROW(MISFIT_OF_FORMAT, "misfit", BAD_RECORD, "date-format",
    "column '%s' is %s, and '%s' does not fit it\n"
    "  say how its dates are written with " OPTION("date-format") ", or give it another type")
ROW(MISFIT_OF_MAP, "misfit", BAD_RECORD, "types",
    "column '%s' is a map, and one of its keys is repeated, holds a NUL or is not valid Unicode\n"
    "  keep it as text with " OPTION_AS("types", "NAME:json"))
ROW(MISFIT_OF_SCHEMA, "misfit", BAD_RECORD, NULL,
    "%s\n"
    "  give the column another type in the schema")
ROW(MISFIT_OF_PINNED, "misfit", BAD_RECORD, "schema",
    "%s\n"
    "  give the column another type or spelling in the schema")
ROW(NAME_NOT_IN_SCHEMA, "not-in-schema", BAD_RECORD, "schema",
    "the schema has no column '%s'\n"
    "  add it to the schema, or skip such names with a line of three dots")
ROW(MARKUP_NOT_IN_SCHEMA, "not-in-schema", BAD_RECORD, "schema",
    "column '%s' is %s, but its element has attributes or children\n"
    "  make it a struct in the schema, or take only its text with three dots after the type")
ROW(MISFIT_OF_SAMPLE, "misfit", BAD_RECORD, "types",
    "%s\n"
    "  input that cannot be read twice is typed from its first 32M: give the type with " OPTION("types") ", "
    "or read from a file")
ROW(LONE_SURROGATE, "misfit", BAD_RECORD, "types",
    "column '%s' has an escaped lone surrogate, which UTF-8 cannot hold\n"
    "  keep it as it is written with " OPTION_AS("types", "NAME:source"))
ROW(LIST_TOO_LONG, "misfit", BAD_RECORD, "types",
    "column '%s' would take more than 8 times the record plus 64M (the limit)\n"
    "  keep the column as text with " OPTION_AS("types", "NAME:source"))
ROW(REPEATED_MEMBER, "misfit", BAD_RECORD, NULL, "the record has more than one value for column '%s'")
ROW(NO_OBJECT, "misfit", BAD_RECORD, NULL, "the record is no object, so it has no columns")
ROW(VALUE_NOT_UTF8, "encoding", BAD_RECORD, "encoding",
    "column '%s' is not valid UTF-8\n"
    "  name the file's encoding with " OPTION("encoding") ", such as gbk or windows-1252")
ROW(NAME_NOT_UTF8, "encoding", BAD_RECORD, "encoding",
    "the name '%s' is not valid UTF-8 or holds a NUL\n"
    "  choose other columns with " OPTION("fields") ", or name the file's encoding with " OPTION("encoding"))
ROW(HAS_DECIMAL_COMMAS, "stays-text", NOTE, "decimal-mark",
    "column '%s' stays text, with values such as %s%s\n"
    "  if the comma is a decimal mark, use " OPTION_AS("decimal-mark", ","))
ROW(HAS_THOUSANDS, "stays-text", NOTE, "thousands",
    "column '%s' stays text, with values such as %s%s\n"
    "  if they are numbers, read them with " OPTION_AS("thousands", "%c"))
ROW(HAS_AMBIGUOUS_MARK, "stays-text", NOTE, "thousands",
    "column '%s' stays text, with values such as %s%s, which can be read in two ways\n"
    "  use " OPTION_AS("thousands", "%c") " if the mark divides thousands, or "
    OPTION_AS("decimal-mark", "%c") " if it starts a fraction")
ROW(HAS_OTHER_DATES, "stays-text", NOTE, "date-format",
    "column '%s' stays text, with values such as %s%s\n"
    "  if they are dates, read them with %s")
ROW(NEARLY_FITS_MARKS, "stays-text", NOTE, "types",
    "column '%s' stays text, since '%s' is no number with the marks that were given%s\n"
    "  if it stands for no value, name it with " OPTION("null") "; or give the column a type with "
    OPTION("types") ", and set such records aside with " OPTION("rejects"))
ROW(NEARLY_FITS_FORMAT, "stays-text", NOTE, "date-format",
    "column '%s' is not read as dates, since '%s' does not fit " OPTION("date-format") "%s\n"
    "  give that option for each format, or name what stands for no value with " OPTION("null"))
ROW(FRAMING_UNSURE, "framing-needed", USAGE, NULL,
    "it is not plain what its records are. %.*s\n"
    "  name the framing: the likeliest is%s, and " OPTION_AS("lines", "1") " reads plain lines")
ROW(UNSAMPLED_ELEMENT, "framing-needed", USAGE, "xml",
    "<%s> may be another kind of record, where the file's start showed only %s\n"
    "  name those that you want with " OPTION("xml") ", which takes a list")
ROW(FRAMINGS_DIFFER, "framing-needed", USAGE, NULL,
    "it looks like %s, but not like the files before it\n"
    "  read it apart from them, or name one framing for all")
ROW(NOT_ALL_OBJECTS, "one-column", NOTE, "fields",
    "not all the records are objects, so the table has the one column 'record'\n"
    "  name the columns with " OPTION("fields"))
ROW(TYPE_FOR_NO_FIELD, "missing-key", NOTE, "types",
    OPTION("types") " names '%s', which no record was seen to have")
ROW(NO_SCHEMA_FILE, "schema-file", USAGE, "schema",
    "line %zu: a schema file starts with the line 'recut schema 1'\n"
    "  `recut schema INPUT` prints one")
ROW(SCHEMA_MISTAKE, "schema-file", USAGE, "schema", "line %zu of the schema: %s")
ROW(SCHEMA_TOO_LARGE, "schema-file", LIMIT, "schema",
    "the schema has over 16M or 65,536 columns (the limits)")
ROW(SCHEMA_IS_LATER, "schema-version", USAGE, "schema",
    "the schema is of version %s, and this recut reads only up to %d\n"
    "  use a later recut, or print the schema again with this one")
ROW(TYPE_NOT_IN_SCHEMA, "not-in-schema", USAGE, "types",
    OPTION("types") " names '%s', which the schema lacks; add it there")
ROW(KEY_NOT_IN_SCHEMA, "not-in-schema", USAGE, "fields",
    OPTION("fields") " gives the column '%s', which the schema lacks\n"
    "  add it there, or give its type with " OPTION("types"))
ROW(SCHEMA_IN_OTHER_ORDER, "schema-position", USAGE, "fields",
    "'%s' is column %zu of the header but %zu of the schema, which binds by position\n"
    "  to bind by name, list the columns in " OPTION("fields") "; to bind by position, give "
    OPTION_AS("enforceSchema", "true"))
ROW(SCHEMA_WITHOUT_FIELDS, "usage", USAGE, "sep",
    "the schema has %zu columns, but these records have no fields\n"
    "  name a framing that has some, such as " OPTION("csv") " or " OPTION("json") ", or use "
    OPTION("sep") " or " OPTION("fields"))
ROW(SCHEMA_OF_OTHER_WIDTH, "schema-position", NOTE, NULL,
    "the %s has %zu field%s, but the schema, which binds by position, has %zu")
ROW(HEADER_IS_NOT_SCHEMA, "schema-position", USAGE, NULL,
    "the header, which has '%s' as column %zu, is not that of the schema\n"
    "  correct the schema, or leave out " OPTION("enforceSchema") " to bind it by position")
ROW(SCHEMA_WITHOUT_SEP, "schema-position", USAGE, "sep",
    "the first row has one field, but the schema has %zu\n"
    "  name the separator with " OPTION("sep"))
ROW(SPARK_NEEDS_OPTION, "unlike-spark", NOTE, NULL,
    "Spark's own reader gives these rows only with " OPTION_AS("%s", "%s"))
ROW(SPARK_READS_LESS, "unlike-spark", NOTE, NULL,
    "column '%s' has values that Spark's own reader would make null; they are read")

/* The verbs */
ROW(NUMBER_UNCLEAR, "number-spelling", USAGE, "thousands",
    "%s: '%s' would sort as %s\n"
    "  say how numbers are written, as with " OPTION_AS("thousands", ",") " for 1,200.5 or "
    OPTION_AS("decimal-mark", ",") " for 1.200,5%s")
ROW(RANGE_PAST_END, "range-past-end", WARNING, NULL,
    "--range starts at record %" PRIu64 ", but there are only %" PRIu64)
ROW(PATTERN_FOR_COMPACT_JSON, "pattern-spacing", NOTE, NULL,
    "nothing matches; the pattern suits compact JSON, but records are searched with the spaces that they "
    "have; to match one value, use --key NAME REGEX")
ROW(SEARCHED_TEXT_NOT_UTF8, "encoding", USAGE, "encoding",
    "the text at %s is not UTF-8, so the pattern cannot match its letters\n"
    "  name the file's encoding with " OPTION("encoding") ", such as gbk or windows-1252")
ROW(TEXT_NOT_UTF8, "encoding", NOTE, "encoding",
    "%s%s is not UTF-8; name the encoding with " OPTION("encoding") ", such as gbk or windows-1252")
ROW(PROBLEMS_UNLISTED, "problems-unlisted", NOTE, NULL,
    "the list leaves out %" PRIu64 " more problem%s in text that is not UTF-8")
ROW(NO_PARTS, "few-parts", WARNING, NULL, "there are no records, and so no parts")
ROW(FEW_PARTS, "few-parts", WARNING, NULL, "there are records for only %" PRIu64 " of the %" PRIu64 " parts")
ROW(EXTRA_PART, "extra-part", WARNING, NULL, "%s starts a new part, since %s (said once for all such files)")
ROW(UNEVEN_PARTS, "uneven-parts", NOTE, NULL, "%s")
ROW(VALUE_WRAPPED, "parts-differ", WARNING, NULL,
    "a value stands outside any array, but the parts are arrays, as the first input is")
ROW(PATH_VALUE_WRAPPED, "parts-differ", WARNING, NULL,
    "the value at " OPTION_AS("path", "%s") " on %s is no array, but the parts wrap it in one")
ROW(MEMBERS_LEFT_OUT, "parts-differ", WARNING, NULL,
    "the parts leave out %" PRIu64 " %s around " OPTION_AS("%s", "%s") ", the first at %s")
ROW(ELEMENTS_LEFT_OUT, "parts-differ", WARNING, "xml",
    "the parts leave out %" PRIu64 " %s no record, the first a <%s>; " OPTION("xml") " takes a list of names")
ROW(TEXT_LEFT_OUT, "parts-differ", WARNING, NULL, "the parts leave out the text between the records")

/* Jobs */
ROW(TASK_LINE_TOO_LONG, "record-too-long", LIMIT, "max-record",
    "%s: its command wrote a line longer than %s\n"
    "  raise " OPTION("max-record") " if that is meant")
ROW(TASK_STDERR, "task-stderr", WARNING, NULL, "%s")
ROW(TASK_STDERR_CUT, "task-stderr", WARNING, NULL,
    "the commands' stderr is not shown past %d lines; add 2>>FILE to keep it all")
ROW(TASK_LEFTOVER, "task-unfinished", WARNING, NULL, "%s")
ROW(HADOOP_REPEATED, "as-in-hadoop", WARNING, NULL,
    "-%s is given more than once; as in Hadoop, the first counts")
ROW(HADOOP_KEY_OPTION, "as-in-hadoop", WARNING, NULL,
    "%s: as in Hadoop, %s has no effect; only -k, -n, -r and -nr have")
ROW(HADOOP_NO_VALUE, "as-in-hadoop", WARNING, NULL, "-D %s has no = and so, as in Hadoop, no effect")
ROW(HADOOP_DELIMITER_UNUSED, "as-in-hadoop", WARNING, NULL,
    "textinputformat.record.delimiter has no effect with %s")
ROW(HADOOP_UNKNOWN_IO, "as-in-hadoop", WARNING, NULL, "%s=%s is unknown and so, as in Hadoop, means text")
ROW(HADOOP_NO_COMPARATOR, "as-in-hadoop", WARNING, NULL,
    "as in Hadoop, %s has no effect unless the comparator is KeyFieldBasedComparator")
ROW(HADOOP_CMDENV, "as-in-hadoop", WARNING, NULL,
    "-cmdenv: as in Hadoop, a value ends at a space, so '%s' is dropped")
