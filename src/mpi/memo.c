#include "memo.h"

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

struct memo {
    UT_hash_handle hh;
    struct converted value;
    char key[];
};

static void release(struct converted value)
{
    dloop_type_free(value.type);
    if (value.datatype)
        PMPI_Type_free(&value.datatype);
}

const struct converted *dloopi_memo_find(struct memo *memo, const void *key, size_t bytes)
{
    struct memo *entry;
    HASH_FIND(hh, memo, key, bytes, entry);
    return entry ? &entry->value : NULL;
}

int dloopi_memo_add(struct memo **memo, const void *key, size_t bytes, struct converted value)
{
    struct memo *entry = malloc(sizeof *entry + bytes);
    if (entry) {
        entry->value = value;
        memcpy(entry->key, key, bytes);
        HASH_ADD(hh, *memo, key, bytes, entry);
        if (entry->hh.tbl)
            return DLOOP_OK;
    }
    free(entry);
    release(value);
    return DLOOP_ERR_NOMEM;
}

void dloopi_memo_free(struct memo *memo)
{
    struct memo *entry = memo;
    HASH_CLEAR(hh, memo);
    while (entry) {
        struct memo *next = entry->hh.next;
        release(entry->value);
        free(entry);
        entry = next;
    }
}
