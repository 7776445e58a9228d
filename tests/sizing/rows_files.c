/* Files, each rank with one of its own, and packing. */
#include "rows.h"

#include <stdio.h>

#ifdef MPICH_VERSION
enum { OVERSTATES_READ_ALL = 1 };
#else
enum { OVERSTATES_READ_ALL = 0 };
#endif

static MPI_File file;

#define FORMS(verb, ...)                                                                           \
    do {                                                                                           \
        BLOCKING(MPI_File_##verb, file, __VA_ARGS__, MPI_STATUS_IGNORE);                           \
        NONBLOCKING(MPI_File_i##verb, file, __VA_ARGS__);                                          \
    } while (0)

#define SPLIT(verb, buffer, ...)                                                                   \
    do {                                                                                           \
        FORM(MPI_File_##verb##_begin)(file, __VA_ARGS__);                                          \
        MPI_File_##verb##_end(file, buffer, MPI_STATUS_IGNORE);                                    \
        EXPECT("MPI_File_" #verb "_end");                                                          \
    } while (0)

#define WRITTEN sent, 3, gapped
#define READ received, 3, gapped

static void test_writes(void)
{
    plan(24, 0);
    FORMS(write, WRITTEN);
    FORMS(write_at, 8, WRITTEN);
    FORMS(write_all, WRITTEN);
    FORMS(write_at_all, 8, WRITTEN);
    FORMS(write_shared, WRITTEN);
    BLOCKING(MPI_File_write_ordered, file, WRITTEN, MPI_STATUS_IGNORE);
    SPLIT(write_all, sent, WRITTEN);
    SPLIT(write_at_all, sent, 8, WRITTEN);
    SPLIT(write_ordered, sent, WRITTEN);
    plan(0, 0);
    FORMS(write, sent, 0, gapped);
}

static void test_reads(void)
{
    static const char *const collective[] = {
        FORM_NAME(MPI_File_read_all),     FORM_NAME(MPI_File_iread_all),
        FORM_NAME(MPI_File_read_at_all),  FORM_NAME(MPI_File_iread_at_all),
        FORM_NAME(MPI_File_read_ordered), "MPI_File_read_all_end",
        "MPI_File_read_at_all_end",       "MPI_File_read_ordered_end"};
    plan(0, 24);
    FORMS(read, READ);
    FORMS(read_at, 8, READ);
    FORMS(read_all, READ);
    FORMS(read_at_all, 8, READ);
    FORMS(read_shared, READ);
    BLOCKING(MPI_File_read_ordered, file, READ, MPI_STATUS_IGNORE);
    SPLIT(read_all, received, READ);
    SPLIT(read_at_all, received, 8, READ);
    SPLIT(read_ordered, received, READ);
    for (size_t i = 0; i < sizeof collective / sizeof *collective; i++)
        expect_member(collective[i], "upper_bound", OVERSTATES_READ_ALL);
}

static void test_end_of_file(void)
{
    MPI_File_set_size(file, 40);
    plan(0, 40);
    BLOCKING(MPI_File_read_at, file, 0, received, 25, MPI_INT, MPI_STATUS_IGNORE);
}

/* ROMIO converts through MPI_Pack_external, which must not show in the report. */
static void test_nested_calls(void)
{
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
    plan(20, 0);
    BLOCKING(MPI_File_write, file, sent, 5, MPI_INT, MPI_STATUS_IGNORE);
}

void test_files(void)
{
    char name[32];
    snprintf(name, sizeof name, "data.%d", me);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    MPI_File_open(MPI_COMM_SELF, name, MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE,
                  MPI_INFO_NULL, &file);
    test_writes();
    MPI_File_sync(file);
    MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
    MPI_File_seek_shared(file, 0, MPI_SEEK_SET);
    test_reads();
    test_end_of_file();
    test_nested_calls();
    MPI_File_close(&file);
}

void test_packing(void)
{
    char packed[256] = {0};
    count_t packed_to = 5, unpacked_to = 5;
    external_t written_to = 3, read_to = 3;
    plan(0, 0);
    BLOCKING(MPI_Pack, sent, 3, gapped, packed, sizeof packed, &packed_to, reversed);
    expect_member(FORM_NAME(MPI_Pack), "bytes_packed", 24);
    BLOCKING(MPI_Unpack, packed, sizeof packed, &unpacked_to, received, 2, gapped, reversed);
    expect_member(FORM_NAME(MPI_Unpack), "bytes_unpacked", 16);
    BLOCKING(MPI_Pack_external, "external32", sent, 7, MPI_INT, packed, sizeof packed, &written_to);
    expect_member(FORM_NAME(MPI_Pack_external), "bytes_packed", 28);
    BLOCKING(MPI_Unpack_external, "external32", packed, sizeof packed, &read_to, received, 5,
             MPI_INT);
    expect_member(FORM_NAME(MPI_Unpack_external), "bytes_unpacked", 20);
}
