/* What a flow entered and which things it named, and for a draft also the pages that it acted on.
 * It holds no secret, and nothing that was typed as a password. */
#pragma once

#include "runner/session/session.h"

typedef struct {
    char *text;
    gboolean is_entered; /* typed, chosen or uploaded; else it is the name of a row */
    guint changes;       /* how many the flow had made by then */
} Mention;

/* The first look at an address after each change. */
typedef struct {
    Snapshot *snapshot;
    guint changes;
} PageSeen;

typedef struct {
    Session *session;
    GPtrArray *mentions; /* Mention */
    GPtrArray *pages;    /* PageSeen; empty unless the job `traces` */
    GHashTable *passwords;
    guint earlier_changes;
} Diary;

Diary *diary_new(Session *session);
void diary_free(Diary *diary);
/* Forgets the login. */
void diary_restart(Diary *diary);

/* Just before the input. `node` is NULL for a native dialog. */
void diary_note_use(Diary *diary, const Action *action, const Node *node);
/* Writes, socket messages and changes to the browser's storage. */
guint diary_count_changes(const Diary *diary);
/* The texts that were entered, and followed by a change. */
cJSON *diary_list_sent(const Diary *diary);
