#include "verbs.h"

const verb verbs[VERB_KINDS] = {
    [VERB_INSPECT] = {"inspect", verb_inspect, "[FILE]", "Say what an unknown file is, and what to type",
                      "Shows the framing, the fields and the first records, judged from the first 16M.\n"
                      "The last line is a command to paste. Options that you give are taken as true.\n",
                      "recut inspect export.dat\n"
                      "recut inspect --encoding gbk --as json export-gbk.dat\n"},
    [VERB_COUNT] = {"count", verb_count, "[INPUT...]", "Count records, in all or by key",
                    "Prints the number of records in all inputs. With --by it prints each key, a tab\n"
                    "and its count, in key order.\n",
                    "recut count --lines 5 people.txt\n"
                    "recut count --start '^\\d{4}-' --by '~(\\w+Exception)' app.log\n"},
    [VERB_CAT] = {"cat", verb_cat, "[INPUT...]", "Print records in order, or convert them",
                  "JSON is printed one compact value to a line. Anything else stays a file of its\n"
                  "own kind, unless -o, --as, --join or --with says otherwise. Parquet is typed.\n",
                  "recut cat orders.json -o orders.parquet\n"
                  "recut cat orders.json -o orders.jsonl\n"
                  "recut cat customers.csv --as json --range 2-3\n"},
    [VERB_GREP] = {"grep", verb_grep, "REGEX [INPUT...]", "Print the whole records that match",
                   "REGEX is a PCRE2 pattern, in which ^ and $ match at each line of a record.\n"
                   "The exit status is 1 if no record was chosen.\n",
                   "recut grep --start '^\\d{4}-' IOException app.log\n"
                   "recut grep -c -i lisbon customers.csv\n"},
    [VERB_SORT] = {"sort", verb_sort, "[INPUT...]", "Sort records, also more than fit in memory",
                   "Compares the bytes of the key, or else of the whole record. Equal records keep\n"
                   "their order.\n",
                   "recut sort --key /total -n -r orders.json\n"
                   "recut sort --key city customers.csv -o by-city.csv\n"},
    [VERB_SCHEMA] = {"schema", verb_schema, "[INPUT...]",
                     "Print the columns and their types, as a file to pin them",
                     "Looks at every value. Edit the file if you like, and give it as --schema where\n"
                     "Parquet is written: each input then gets these columns, in one pass.\n",
                     "recut schema orders.json -o orders.schema\n"
                     "recut schema --xml book books.xml\n"},
    [VERB_TABLES] = {"tables", verb_tables, "-o DIR [INPUT...]",
                     "Turn nested records into related flat tables",
                     "Writes main.parquet for the records, and one file for each list at any depth.\n"
                     "Each row has an _id, and the rows of a list have that of their _parent.\n",
                     "recut tables orders.json -o orders\n"
                     "recut tables --xml book books.xml --as csv -o books\n"},
    [VERB_CHECK] = {"check", verb_check, "[INPUT...]", "List bad records, wrong field counts and duplicates",
                    "Lists each problem with its place, then the totals. The exit status is 1 if it\n"
                    "found any.\n",
                    "recut check -d '|-|\\n' --sep '|' --columns 3 --unique 1 export.dat\n"
                    "recut check customers.csv\n"},
    [VERB_SPLIT] = {"split", verb_split, "-o DIR [INPUT...]",
                    "Cut a file into parts that are each valid alone",
                    "Give one of --parts, --records and --size. Parts hold whole records, and repeat\n"
                    "the CSV header, JSON brackets or XML ancestors that they need.\n",
                    "recut split --parts 2 orders.json -o halves\n"
                    "recut split --records 2 reads.fastq -o batches\n"},
    [VERB_INDEX] = {"index", verb_index, "FILE...", "Store cut points, for --range and for clusters",
                    "Writes .NAME.recut beside each file, which must have no bad records.\n"
                    "An index that no longer fits its file is not used.\n",
                    "recut index orders.json\n"},
    [VERB_RUN] = {"run", verb_run, "[INPUT...]", "Run a MapReduce job over records",
                  "Mappers read one record to a line and write KEY<TAB>VALUE lines, which reach the\n"
                  "reducers sorted by key. Commands run under /bin/sh; a missing one passes lines\n"
                  "through. Without -o the result goes to standard output.\n",
                  "recut run --lines 5 --join '' people.txt -o out\n"
                  "recut run -d '|-|\\n' --map 'cut -d\"|\" -f2' --reduce 'uniq -c' export.dat\n"},
    [VERB_STREAMING] = {"streaming", verb_streaming, "-input PATH -output DIR [-OPTION VALUE...]",
                        "Run a Hadoop Streaming command line on this machine",
                        "Takes the options and gives the exit statuses of `mapred streaming`. Choose a\n"
                        "framing with -D recut.NAME=VALUE, where NAME is a long option of `recut run`.\n"
                        "First come -D NAME=VALUE and -files PATH[#NAME],...; then, in any order:\n"
                        "-input PATH..., -output DIR, -mapper CMD, -combiner CMD, -reducer CMD (or NONE,\n"
                        "or aggregate), -numReduceTasks N, -file PATH..., -cmdenv NAME=VALUE,\n"
                        "-inputformat CLASS, -partitioner CLASS, -io keyonlytext, -lazyOutput, -verbose.\n"
                        "Commands run without a shell. What needs Java or a cluster is refused by name.\n",
                        "recut streaming -D recut.json=true -input people.txt -output out -mapper cat\n"},
};
