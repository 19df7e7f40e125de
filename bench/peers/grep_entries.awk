# What `recut grep --start '^\d{4}-' SocketTimeoutException` does.
function finish() {
    if (entry ~ /SocketTimeoutException/) print entry
}
/^[0-9]{4}-/ { finish(); entry = $0; next }
{ entry = entry "\n" $0 }
END { finish() }
