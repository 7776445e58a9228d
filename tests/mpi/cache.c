/* The drop-in never serves a handle with the type that it had before. */
#include "harness.h"
#include "strided.h"

#include <pthread.h>
#include <stdlib.h>

static bool packs(MPI_Datatype datatype, int number)
{
    return packs_as_strided(datatype, number, MPI_COMM_SELF);
}

static bool short_lived_types_pack(int first, int count)
{
    bool right = true;
    for (int i = first; i < first + count; i++) {
        MPI_Datatype datatype = strided(i);
        right &= packs(datatype, i);
        MPI_Type_free(&datatype);
    }
    return right;
}

START_TEST(many_live_types_come_and_go)
{
    enum { LIVE = 20000 };
    static MPI_Datatype live[LIVE];
    int wrong = 0;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < LIVE; i += round ? 2 : 1) {
            if (round)
                MPI_Type_free(&live[i]);
            live[i] = strided(i + round);
        }
        for (int i = 0; i < LIVE; i++)
            wrong += !packs(live[i], i % 2 ? i : i + round);
    }
    for (int i = 0; i < LIVE; i++)
        MPI_Type_free(&live[i]);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* A parent or a pending receive keeps the datatype alive, and delays its delete callback. */
START_TEST(a_type_may_die_late)
{
    int sent[2] = {1, 2}, received[3] = {0};
    MPI_Datatype datatype = strided(0), parent;
    MPI_Request request;
    ck_assert(packs(datatype, 0));
    MPI_Type_contiguous(1, datatype, &parent);
    MPI_Type_commit(&parent);
    MPI_Irecv(received, 1, datatype, 0, 0, MPI_COMM_SELF, &request);
    MPI_Type_free(&datatype);
    ck_assert(short_lived_types_pack(1, 5) && packs(parent, 0));
    MPI_Type_free(&parent);
    ck_assert(short_lived_types_pack(1, 5));
    MPI_Send(sent, 2, MPI_INT, 0, 0, MPI_COMM_SELF);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    ck_assert(short_lived_types_pack(1, 5) && received[2] == 2);
}
END_TEST

static int pack_the_dying(MPI_Datatype datatype, int key, void *value, void *right)
{
    (void)key, (void)value;
    *(int *)right += packs(datatype, 7);
    return MPI_SUCCESS;
}

/* _i says whether the type is first packed never, before the attribute is set, or after. */
START_TEST(a_delete_callback_may_pack)
{
    int key, right = 0;
    MPI_Datatype datatype = strided(7), copy;
    MPI_Type_create_keyval(MPI_TYPE_DUP_FN, pack_the_dying, &key, &right);
    ck_assert(_i != 1 || packs(datatype, 7));
    MPI_Type_set_attr(datatype, key, NULL);
    ck_assert(_i != 2 || packs(datatype, 7));
    MPI_Type_dup(datatype, &copy);
    MPI_Type_free_keyval(&key);
    MPI_Type_free(&copy);
    MPI_Type_free(&datatype);
    ck_assert(right == 2 && raised.calls == 0 && short_lived_types_pack(8, 5));
}
END_TEST

enum { THREADS = 4, SHARED = 200 };
static MPI_Datatype shared[SHARED];
static pthread_barrier_t together;

/* All threads meet each shared type for the first time at once, between types of their own. */
static void *work(void *number)
{
    bool right = true;
    for (int i = 0; i < SHARED; i++) {
        const dloop_type *type;
        pthread_barrier_wait(&together);
        right &= packs(shared[i], i) && dloop_mpi_import(shared[i], &type) == DLOOP_OK &&
                 dloop_type_size(type) == 2 * sizeof(int);
        right &= short_lived_types_pack(i + 13 * (int)(intptr_t)number, 10);
    }
    return right ? shared : NULL;
}

START_TEST(threads_share_the_cache)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&together, NULL, THREADS);
    for (int i = 0; i < SHARED; i++)
        shared[i] = strided(i);
    for (intptr_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < THREADS; i++) {
        void *right;
        pthread_join(threads[i], &right);
        ck_assert_ptr_nonnull(right);
    }
    for (int i = 0; i < SHARED; i++)
        MPI_Type_free(&shared[i]);
    pthread_barrier_destroy(&together);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_share_the_cache); /* first, so that they race for the keyval */
    if (!getenv("UNDER_VALGRIND"))
        tcase_add_test(tests, many_live_types_come_and_go);
    tcase_add_test(tests, a_type_may_die_late);
    tcase_add_loop_test(tests, a_delete_callback_may_pack, 0, 3);
}
