/* Which runs a command asks for: scenarios by name and tag, one for each row of data, one shard. */
#pragma once

#include "launcher/host/launch.h"

typedef struct {
    const Scenario *scenario;
    char *name;      /* "shop/buy", or "shop/buy[2]" for the second row of its data */
    char *folder;    /* for its files, within the run folder */
    GHashTable *row; /* may be NULL */
    GStrv locks;
    gboolean retry_writes;
    char *problem; /* why it is BLOCK without being run; may be NULL */
} Entry;

/* Entries, by name. With no `patterns`, all but the helpers. With `tags`, those that have any of
 * them. Both may be NULL. Fails if nothing is left. */
GPtrArray *suite_plan(const Launch *launch, char **patterns, char **tags, GError **error);
/* Keeps shard `index` of `count`, from 1. Entries that share a lock stay together. */
void suite_keep_shard(GPtrArray *entries, guint index, guint count);
gboolean entries_share_lock(const Entry *a, const Entry *b);
