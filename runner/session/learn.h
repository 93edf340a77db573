/* Keeps the element memory: which atom a step uses, and what each used element adds to it. */
#pragma once

#include "lib/page/query/find.h"
#include "runner/memory/atoms.h"
#include "runner/session/session.h"

/* What an element would add to the memory. It is seen before the element is used, and kept only if
 * the use works. */
typedef struct Lesson Lesson;

/* Loaded on first use, and lent. */
Atoms *learn_get_atoms(Session *session);
/* What is remembered of the element that `target` meant, or NULL. */
Entry *learn_recall(Session *session, const Snapshot *snapshot, const Target *target, Use use);
/* The same, but only under these very words and on this page. */
Entry *learn_recall_exactly(Session *session, const Snapshot *snapshot, const Target *target,
                            Use use);
/* What the element's next use in this flow has led to before; NULL if that is not known. `entry`
 * may be NULL. */
const Effect *learn_recall_effect(const Session *session, Entry *entry);
/* NULL for a target that names no element. `healed` is the entry that the node was found by, if
 * any. */
Lesson *learn_observe(Session *session, const Snapshot *snapshot, const Node *node,
                      const Target *target, Use use, Entry *healed);
const Effect *lesson_get_effect(const Lesson *lesson);
/* Counts the use. Returns where its effect is to be learned, and sets that one's atom; NULL if
 * nothing is learned. `lesson` may be NULL. */
Effect *learn_keep(Lesson *lesson, Atom **atom);
void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)
/* A picture in the memory's folder, or NULL. */
GBytes *learn_read_picture(const char *name);
