#include "map.h"

bool map_grow(struct map *map)
{
    size_t room = map->room ? 2 * map->room : 16;
    struct map larger = {noted(calloc(room, sizeof *map->slots)), room, map->used};
    if (!larger.slots)
        return false;
    MAP_EACH (map, slot)
        *map_probe(&larger, slot->key) = *slot;
    free(map->slots);
    *map = larger;
    return true;
}

struct map_slot *map_next(const struct map *map, const struct map_slot *slot)
{
    for (size_t at = slot ? slot - map->slots + 1 : 0; at < map->room; at++)
        if (map->slots[at].key)
            return &map->slots[at];
    return NULL;
}

void map_clear(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
