#include "shuffle/budget.h"

#define BEST_SEGMENT (64 * KIB)

/* A bucket, its entries and its text should stay in a core's own cache. */
#define BEST_BUCKET (768 * KIB)
#define LEAST_BUCKET (2 * KIB)

/* Each range of a merge reads about one gap too much of every run, and each gap costs an entry. */
#define BEST_INDEX_GAP (2 * KIB)
enum { LEAST_INDEX_GAP = 256 };

/* Below these, the tables that every spill needs would outweigh its pairs. */
#define LEAST_MEMORY (64 * KIB)
enum { MEMORY_PER_PARTITION = 128 };

/* Within this, a segment's number fits in 32 bits. */
#define MOST_MEMORY (256 * GIB)

/* Besides its buckets, a thread costs a stack and an arena of the allocator. */
#define MEMORY_FOR_TWO_THREADS (512 * KIB)
#define MEMORY_PER_FURTHER_THREAD (4 * MIB)

/* A thread has up to three buckets under way, and by chance they may be twice the usual weight. */
enum { BUCKETS_PER_THREAD = 6 };

budget budget_for(const shuffle_plan *plan) {
    size_t least = max_size(LEAST_MEMORY, plan->partitions * MEMORY_PER_PARTITION);
    size_t memory = max_size(least, min_size(plan->memory, MOST_MEMORY));
    size_t affordable = memory < MEMORY_FOR_TWO_THREADS ? 1 : 2 + memory / MEMORY_PER_FURTHER_THREAD;
    budget b = {.threads = min_size(plan->threads, affordable),
                .readers = max_size(1, min_size(plan->readers, plan->partitions)),
                .directory = memory / 32};
    size_t buckets = max_size(b.threads, b.readers) * BUCKETS_PER_THREAD;
    size_t working = min_size(memory / 4, buckets * BEST_BUCKET);
    b.bucket_weight = max_size(LEAST_BUCKET, working / buckets);
    b.pairs = memory - working - 2 * b.directory;
    b.segment = min_size(BEST_SEGMENT, b.pairs / 8);
    b.run_buffer = min_size(32 * KIB, b.pairs / 8);
    b.index_gap =
        b.threads >= 2 * b.readers ? min_size(BEST_INDEX_GAP, max_size(LEAST_INDEX_GAP, b.pairs / 4096)) : 0;
    return b;
}
