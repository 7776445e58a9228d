#include "transfer.h"

static bool grow(struct workspace *workspace)
{
    int room = 2 * workspace->share_room + 4;
    struct flow *shares = noted(realloc(workspace->shares, room * sizeof *shares));
    if (!shares)
        return false;
    workspace->shares = shares;
    workspace->share_room = room;
    return true;
}

void transfer_add_share(struct transfer *t, struct flow share)
{
    if (!share.bytes || !(share.cell || share.type))
        return;
    if (t->share_count < t->workspace->share_room || grow(t->workspace))
        t->workspace->shares[t->share_count++] = share;
}
