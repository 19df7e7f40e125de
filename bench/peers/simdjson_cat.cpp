// Usage: simdjson_cat (FILE [BATCH-BYTES] | --version)
// What `recut cat --json` does, by simdjson: parse_many checks each value and minify puts it on one line.
#include <simdjson.h>

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <memory>
#include <sys/mman.h>
#include <unistd.h>

namespace {

void require(bool holds, const char *what) {
    if (!holds) {
        std::fprintf(stderr, "simdjson_cat: %s\n", what);
        std::exit(EXIT_FAILURE);
    }
}

// Mapping is faster than padded_string::load. The anonymous pages under the file are the padding.
std::string_view map_padded(const char *path) {
    int fd = open(path, O_RDONLY);
    require(fd >= 0, "cannot open the file");
    auto size = static_cast<size_t>(lseek(fd, 0, SEEK_END));
    void *room =
        mmap(nullptr, size + simdjson::SIMDJSON_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(room != MAP_FAILED && mmap(room, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, fd, 0) == room,
            "cannot map the file");
    return {static_cast<const char *>(room), size};
}

void write_out(const char *out, size_t length) {
    require(std::fwrite(out, 1, length, stdout) == length, "cannot write");
}

} // namespace

int main(int argc, char **argv) {
    constexpr size_t gathered = 256 * 1024;
    require(argc == 2 || argc == 3, "usage: simdjson_cat (FILE [BATCH-BYTES] | --version)");
    if (std::string_view(argv[1]) == "--version") {
        std::printf("simdjson %d.%d.%d\n", simdjson::SIMDJSON_VERSION_MAJOR, simdjson::SIMDJSON_VERSION_MINOR,
                    simdjson::SIMDJSON_VERSION_REVISION);
        return EXIT_SUCCESS;
    }
    std::string_view text = map_padded(argv[1]);
    size_t batch = argc == 3 ? std::strtoull(argv[2], nullptr, 10) : simdjson::dom::DEFAULT_BATCH_SIZE;
    simdjson::dom::parser parser;
    simdjson::dom::document_stream values;
    require(!parser.parse_many(text.data(), text.size(), batch).get(values), "cannot start parsing");
    std::unique_ptr<char[]> out(new char[gathered + batch + simdjson::SIMDJSON_PADDING]);
    size_t used = 0;
    for (auto value = values.begin(); value != values.end(); ++value) {
        require(!(*value).error(), "the JSON is invalid");
        std::string_view source = value.source();
        size_t length = 0;
        require(!simdjson::minify(source.data(), source.size(), &out[used], length), "cannot minify");
        used += length;
        out[used++] = '\n';
        if (used >= gathered) {
            write_out(out.get(), used);
            used = 0;
        }
    }
    write_out(out.get(), used);
    return EXIT_SUCCESS;
}
