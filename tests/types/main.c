#include "types.h"

enum { MAX_KEPT = 1 << 12 };

static const dloop_type *keep[MAX_KEPT];
static int kept_count;

static void free_kept(void)
{
    while (kept_count)
        dloop_type_free(keep[--kept_count]);
}

const dloop_type *kept(const dloop_type *type)
{
    ck_assert_int_lt(kept_count, MAX_KEPT);
    return keep[kept_count++] = type;
}

bool is_light(void)
{
    return getenv("DLOOP_TEST_LIGHT");
}

const dloop_type *parsed(const char *text)
{
    dloop_type *type;
    dloop_parse_error error;
    int code = dloop_type_parse(text, strlen(text), NULL, &type, &error);
    ck_assert_msg(!code, "%.200s: %s", text, error.message);
    return kept(type);
}

const dloop_type *pair_of(const dloop_type *a, int64_t offset, const dloop_type *b)
{
    dloop_type *type;
    ASSERT_OK(dloop_type_struct(2, LIST(1, 1), LIST(0, offset), TYPES(a, b), &type));
    return kept(type);
}

const dloop_type *deserialized_copy(const dloop_type *type)
{
    size_t length;
    dloop_type *copy;
    ASSERT_OK(dloop_type_serialize(type, NULL, 0, &length));
    void *bytes = ref_allocate((int64_t)length, 1);
    ASSERT_OK(dloop_type_serialize(type, bytes, length, &length));
    ASSERT_OK(dloop_type_deserialize(bytes, length, NULL, &copy));
    free(bytes);
    return kept(copy);
}

void assert_prints_as(const dloop_type *type, const char *text)
{
    char printed[2048];
    ck_assert(dloop_type_print(type, printed, sizeof printed));
    ck_assert_str_eq(printed, text);
}

int each_row(const char *name, void (*check)(char *const fields[]))
{
    char line[4096], *fields[16];
    snprintf(line, sizeof line, "%s/%s", TEST_DATA, name);
    FILE *file = fopen(line, "r");
    ck_assert_msg(file && fgets(line, sizeof line, file), "cannot read %s", name);
    int rows = 0;
    for (; fgets(line, sizeof line, file); rows++) {
        char *rest = line;
        for (int i = 0; i < LENGTH(fields); i++)
            fields[i] = strsep(&rest, "\t\n");
        check(fields);
    }
    fclose(file);
    return rows;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *);
    } groups[] = {{"bounds", add_bounds},         {"errors", add_errors},
                  {"notation", add_notation},     {"hosts", add_hosts},
                  {"signatures", add_signatures}, {"overlap", add_overlap},
                  {"bytes", add_bytes},           {"limits", add_limits}};
    Suite *suite = suite_create("types");
    for (int i = 0; i < LENGTH(groups); i++) {
        TCase *group = tcase_create(groups[i].name);
        tcase_set_timeout(group, 600);
        groups[i].add(group);
        suite_add_tcase(suite, group);
    }
    atexit(free_kept);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
