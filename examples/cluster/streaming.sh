#!/bin/sh
# Usage: streaming.sh RECUT_JAR INPUT OUTPUT
# Counts the records of a |-| export by their second field, with Hadoop Streaming.
# The line form keeps each record on one line, and ignoreKey keeps its offset from coming before it.
HADOOP_CLASSPATH=$1 exec mapred streaming -libjars "$1" \
    -D 'recut.record-delimiter=|-|\n' -D recut.as=line -D stream.map.input.ignoreKey=true \
    -inputformat recut.hadoop.mapred.RecutInputFormat \
    -input "$2" -output "$3" -mapper 'cut -d| -f2' -reducer 'uniq -c'
