/* Calls that stock MPICH 4.0.2 gets wrong. Built with our prefix's mpicc alone, as a user's program
 * is, and run on two ranks. */
#include <limits.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static int rank;

static bool unsigned_maximum(void)
{
    unsigned most = rank == 0 ? UINT_MAX : 1;
    MPI_Allreduce(MPI_IN_PLACE, &most, 1, MPI_UNSIGNED, MPI_MAX, MPI_COMM_WORLD);
    return most == UINT_MAX;
}

/* 1.5 + 2.25 = 3.75, in the bits of binary128. */
static bool quadruple_sum(void)
{
    const int high = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    uint64_t sum[2] = {0};
    sum[high] = rank == 0 ? 0x3fff800000000000 : 0x4000200000000000;
    MPI_Allreduce(MPI_IN_PLACE, sum, 1, MPI_REAL16, MPI_SUM, MPI_COMM_WORLD);
    return sum[high] == 0x4000e00000000000 && sum[!high] == 0;
}

/* The transport's fragments end inside the doubles. */
static bool packed_bytes_into_records(void)
{
    enum { RECORDS = 10000, PACKED = 9, EXTENT = 16 };
    static char sent[RECORDS * PACKED], records[RECORDS * EXTENT];
    MPI_Datatype record;
    for (int i = 0; i < RECORDS * PACKED; i++)
        sent[i] = (char)(i % 127);
    MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 8},
                           (MPI_Datatype[]){MPI_CHAR, MPI_DOUBLE}, &record);
    MPI_Type_commit(&record);
    bool right = !MPI_Sendrecv(sent, sizeof sent, MPI_PACKED, 1 - rank, 0, records, RECORDS, record,
                               1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; i < RECORDS; i++)
        right &= records[i * EXTENT] == sent[i * PACKED] &&
                 memcmp(&records[i * EXTENT + 8], &sent[i * PACKED + 1], 8) == 0;
    MPI_Type_free(&record);
    return right;
}

static bool overflow_is_refused(void)
{
    MPI_Datatype large, too_large;
    MPI_Type_contiguous(INT_MAX, MPI_DOUBLE, &large);
    const int error = MPI_Type_contiguous(INT_MAX, large, &too_large);
    MPI_Type_free(&large);
    return error != MPI_SUCCESS;
}

/* The second round gets the first one's handles again, the highest first. */
static bool packing_among_many_types(void)
{
    enum { TYPES = 3000 };
    MPI_Datatype types[TYPES];
    bool right = true;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < TYPES; i++) {
            char packed[sizeof "weekday"] = "";
            MPI_Type_contiguous(7, MPI_CHAR, &types[i]);
            MPI_Type_commit(&types[i]);
            MPI_Pack("weekday", 1, types[i], packed, 7, &(int){0}, MPI_COMM_WORLD);
            right &= strcmp(packed, "weekday") == 0;
        }
        for (int i = 0; i < TYPES; i++)
            MPI_Type_free(&types[i]);
    }
    return right;
}

static const struct {
    const char *name;
    bool (*holds)(void);
} cures[] = {
    {"unsigned maximum", unsigned_maximum},
    {"quadruple sum", quadruple_sum},
    {"packed bytes into records", packed_bytes_into_records},
    {"overflow is refused", overflow_is_refused},
    {"packing among many types", packing_among_many_types},
};

int main(void)
{
    const int count = sizeof cures / sizeof *cures;
    int failed = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    for (int i = 0; i < count; i++)
        if (!cures[i].holds()) {
            printf("rank %d: wrong: %s\n", rank, cures[i].name);
            failed++;
        }
    if (rank == 0)
        printf("%d passed, %d failed\n", count - failed, failed);
    MPI_Finalize();
    return failed > 0;
}
