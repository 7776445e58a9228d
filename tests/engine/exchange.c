/* Usage: exchange write | exchange read, built for two architectures.
 * The writer sends random types, serialised, and seeded values packed in external32. The reader
 * must see the same expressions, serialise them to the same bytes, and unpack the same values. */
#include "buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TYPES = 500, ROOM = 1 << 20 };

static unsigned char mine[ROOM], theirs[ROOM];

static void require(bool condition, const char *otherwise)
{
    if (!condition) {
        (void)fprintf(stderr, "exchange: %s\n", otherwise);
        exit(1);
    }
}

static void send_bytes(const void *bytes, size_t length)
{
    unsigned char header[] = {length >> 16 & 255, length >> 8 & 255, length & 255};
    require(fwrite(header, 1, 3, stdout) + fwrite(bytes, 1, length, stdout) == 3 + length,
            "cannot write");
}

static size_t receive_bytes(void)
{
    unsigned char header[3];
    require(fread(header, 1, 3, stdin) == 3, "the input ends early");
    size_t length = (size_t)header[0] << 16 | header[1] << 8 | header[2];
    require(length <= ROOM && fread(theirs, 1, length, stdin) == length, "the input ends early");
    return length;
}

/* One item, and the values that both sides draw for it. */
struct message {
    ref_map map;
    ref_buffer user;
    unsigned char *values;
    bool *padding;
};

static struct message open_message(const ref_type *description, int seed)
{
    ref_random random = {.state = seed};
    struct message m = {.map = ref_type_map(description, 1)};
    m.user = ref_buffer_of_map(&m.map, REF_FLUSH_HIGH, &random);
    m.values = ref_allocate(m.map.size, 1);
    m.padding = ref_allocate(m.map.size, sizeof(bool));
    for (int64_t i = 0, at = 0; i < m.map.count; i++) {
        dloop_basic basic = m.map.entries[i].basic;
        ref_random_value(&random, basic, m.values + at);
        for (int byte = 0; byte < ref_basics[basic].size; byte++)
            m.padding[at++] = ref_is_padding(basic, byte);
    }
    return m;
}

static void close_message(struct message *m)
{
    ref_map_free(&m->map);
    ref_buffer_free(&m->user);
    free(m->values);
    free(m->padding);
}

static size_t serialize(const dloop_type *type)
{
    size_t length = 0;
    require(dloop_type_serialize(type, mine, ROOM, &length) == DLOOP_OK, "cannot serialise");
    return length;
}

/* A type that overlaps itself on either side carries no values. */
static void write_type(int seed)
{
    /* The range of MPI_Aint differs between the sides. */
    ref_limits limits = {.entries = 300, .basics = ~(UINT64_C(1) << DLOOP_AINT)};
    ref_type *description = ref_random_type(&(ref_random){.state = seed}, limits);
    struct message m = open_message(description, seed);
    char *text = ref_text(description);
    dloop_type *type = NULL;
    int64_t length = 0;
    require(ref_build(description, NULL, &type) == DLOOP_OK, "cannot build");
    send_bytes(mine, serialize(type));
    send_bytes(text, strlen(text) + 1);
    ref_buffer_write(&m.user, m.values);
    if (!ref_overlaps(&m.map))
        require(!dloop_pack_external32(m.user.origin, 1, type, mine, ROOM, &length), "cannot pack");
    send_bytes(mine, (size_t)length);
    dloop_type_free(type);
    free(text);
    close_message(&m);
    ref_free(description);
}

/* Returns whether there were values to compare. */
static bool read_type(int seed)
{
    dloop_type *type = NULL;
    size_t length = receive_bytes();
    require(dloop_type_deserialize(theirs, length, NULL, &type) == DLOOP_OK, "cannot deserialise");
    require(serialize(type) == length && !memcmp(mine, theirs, length), "serialised bytes differ");
    ref_type *description = ref_describe(type);
    char *text = ref_text(description);
    length = receive_bytes();
    require(strlen(text) + 1 == length && !memcmp(text, theirs, length), "expressions differ");
    struct message m = open_message(description, seed);
    int64_t room = (int64_t)receive_bytes(), position = 0;
    bool has_values = room > 0 && !ref_overlaps(&m.map);
    if (has_values) {
        int error = dloop_unpack_external32(m.user.origin, 1, type, theirs, room, &position);
        require(!error && position == room, "cannot unpack");
        require(!ref_buffer_check(&m.user, m.values, m.padding), "values differ");
    }
    dloop_type_free(type);
    free(text);
    close_message(&m);
    ref_free(description);
    return has_values;
}

int main(int argc, char **argv)
{
    bool writing = argc == 2 && strcmp(argv[1], "write") == 0;
    require(writing || (argc == 2 && strcmp(argv[1], "read") == 0), "say write or read");
    int compared = 0;
    for (int seed = 0; seed < TYPES; seed++) {
        if (writing)
            write_type(seed);
        else
            compared += read_type(seed);
    }
    require(writing || compared > TYPES / 2, "too few types carried values");
    return 0;
}
