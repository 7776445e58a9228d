/* A hash table from a non-zero number to a pointer or a figure. A message takes five look-ups,
 * and with uthash their chains of dependent loads were the largest cost of the wrappers. */
#ifndef SIZING_MAP_H
#define SIZING_MAP_H

#include <stdint.h>
#include <string.h>

#include "memory.h"

/* All zero while empty. */
struct map_slot {
    uint64_t key;
    union {
        void *pointer;
        int64_t figure;
    };
};

/* Open addressing, at most half full. All zero is an empty map. */
struct map {
    struct map_slot *slots;
    size_t room, used;
};

#define MAP_EACH(map, slot)                                                                        \
    for (struct map_slot *slot = map_next(map, NULL); (slot); (slot) = map_next(map, slot))

/* Handles differ in few bits, so those are spread. */
static inline uint32_t hash_key(uint64_t key)
{
    return (uint32_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

/* The key's slot, or the empty one where it belongs. The map must have room. */
static inline struct map_slot *map_probe(const struct map *map, uint64_t key)
{
    size_t mask = map->room - 1, at = hash_key(key) & mask;
    while (RARELY(map->slots[at].key != key && map->slots[at].key))
        at = (at + 1) & mask;
    return &map->slots[at];
}

static inline struct map_slot *map_find(const struct map *map, uint64_t key)
{
    struct map_slot *slot = USUALLY(map->used) ? map_probe(map, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

bool map_grow(struct map *map);

/* The key's slot, which holds 0 if it is new, and is valid until the map changes. NULL if memory
 * ran out. */
static inline struct map_slot *map_enter(struct map *map, uint64_t key)
{
    if (RARELY(2 * map->used >= map->room) && !map_grow(map))
        return NULL;
    struct map_slot *slot = map_probe(map, key);
    if (!slot->key) {
        slot->key = key;
        map->used++;
    }
    return slot;
}

/* Removes the key and returns its pointer, or NULL. Later slots move up to close the gap. */
static inline void *map_take(struct map *map, uint64_t key)
{
    struct map_slot *slots = map->slots, *found = map_find(map, key);
    if (!found)
        return NULL;
    void *pointer = found->pointer;
    size_t mask = map->room - 1, gap = found - slots;
    for (size_t at = (gap + 1) & mask; RARELY(slots[at].key); at = (at + 1) & mask)
        if (((at - hash_key(slots[at].key)) & mask) >= ((at - gap) & mask)) {
            slots[gap] = slots[at];
            gap = at;
        }
    slots[gap] = (struct map_slot){0};
    map->used--;
    return pointer;
}

/* The full slot after this one, or after NULL the first. NULL at the end. */
struct map_slot *map_next(const struct map *map, const struct map_slot *slot);

/* Frees the slots, and not what they point to. */
void map_clear(struct map *map);

#endif
