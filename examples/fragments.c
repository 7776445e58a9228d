/* Streams a type through fixed-size fragments that arrive out of order, as a device layer does.
 *
 * The sender packs the positions and ids of an array of particles, one fragment after the other.
 * The receiver seeks to each fragment's place as it arrives. No fragment waits for another, even
 * though most of them begin and end in the middle of a number. */
#include <dataloop.h>

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

enum { PARTICLES = 1000, FRAGMENT_BYTES = 509, MAX_FRAGMENTS = 64 };

struct particle {
    double position[3], velocity[3];
    int id;
};

struct fragment {
    int64_t offset, length;
    char bytes[FRAGMENT_BYTES];
};

static void check(int error)
{
    if (error)
        errx(1, "%s", dloop_strerror(error));
}

static dloop_type *position_and_id(void)
{
    const int64_t lengths[] = {3, 1};
    const int64_t offsets[] = {offsetof(struct particle, position), offsetof(struct particle, id)};
    const dloop_type *types[] = {dloop_type_basic(DLOOP_DOUBLE), dloop_type_basic(DLOOP_INT)};
    dloop_type *fields, *particle;
    check(dloop_type_struct(2, lengths, offsets, types, &fields));
    check(dloop_type_resized(0, sizeof(struct particle), fields, &particle));
    dloop_type_free(fields);
    return particle;
}

/* Returns the number of fragments. */
static int send_all(const struct particle *particles, const dloop_type *type, struct fragment *wire)
{
    dloop_segment sender;
    check(dloop_segment_init(&sender, particles, PARTICLES, type));
    int count = 0;
    while (dloop_segment_position(&sender) < dloop_segment_size(&sender)) {
        struct fragment *next = &wire[count++];
        next->offset = dloop_segment_position(&sender);
        check(dloop_segment_pack(&sender, next->bytes, FRAGMENT_BYTES, &next->length));
    }
    dloop_segment_destroy(&sender);
    return count;
}

static void shuffle(struct fragment *wire, int count)
{
    for (int i = count - 1; i > 0; i--) {
        const long other = random() % (i + 1);
        const struct fragment kept = wire[i];
        wire[i] = wire[other];
        wire[other] = kept;
    }
}

static void receive_all(struct particle *particles, const dloop_type *type,
                        const struct fragment *wire, int count)
{
    dloop_segment receiver;
    check(dloop_segment_init(&receiver, particles, PARTICLES, type));
    for (int i = 0; i < count; i++) {
        check(dloop_segment_seek(&receiver, wire[i].offset));
        check(dloop_segment_unpack(&receiver, wire[i].bytes, wire[i].length, NULL));
    }
    dloop_segment_destroy(&receiver);
}

/* The velocity is no part of the type, so it must have stayed zero. */
static bool arrived(const struct particle *sent, const struct particle *received)
{
    for (int axis = 0; axis < 3; axis++)
        if (received->position[axis] != sent->position[axis] || received->velocity[axis] != 0)
            return false;
    return received->id == sent->id;
}

int main(void)
{
    static struct particle sent[PARTICLES], received[PARTICLES];
    static struct fragment wire[MAX_FRAGMENTS];
    for (int i = 0; i < PARTICLES; i++)
        sent[i] = (struct particle){{i / 3.0, i / 7.0, i / 11.0}, {1, 2, 3}, i + 1};

    dloop_type *type = position_and_id();
    const int count = send_all(sent, type, wire);
    shuffle(wire, count);
    receive_all(received, type, wire, count);
    dloop_type_free(type);

    int right = 0;
    for (int i = 0; i < PARTICLES; i++)
        right += arrived(&sent[i], &received[i]);
    printf("%d of %d particles arrived in %d shuffled fragments\n", right, PARTICLES, count);
    return right != PARTICLES;
}
