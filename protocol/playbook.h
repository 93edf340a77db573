/* playbook.md: the route, step by step. Written back, it differs only in what was changed: all
 * other bytes, comments and line ends stay. */
#pragma once

#include "lib/base/source.h"
#include "lib/language/sentence.h"

typedef enum {
    FIELD_REFERENCE,
    FIELD_PURPOSE,
    FIELD_ANCHOR,
    FIELD_ACTION,
    FIELD_ARRIVED,
    FIELD_COUNT,
} StepField;

typedef struct {
    /* NULL when absent or "-". A step in loose prose has its words as the Action. Where the
     * Action says "it", the Anchor stands in its place. */
    char *fields[FIELD_COUNT];
    Mark marks[FIELD_COUNT];
    gboolean unconfirmed; /* explored, but in a run that did not pass */
} PlaybookStep;

typedef struct {
    Source *source;
    Language language; /* of its labels, else of its sentences */
    GPtrArray *steps;  /* PlaybookStep; change them only through the functions below */
    GPtrArray *lines;  /* the file as it will be written back; private */
} Playbook;

Playbook *playbook_load(const char *path, GError **error);
/* Takes `source`. */
Playbook *playbook_parse(Source *source, GError **error);
/* With no steps yet. */
Playbook *playbook_new(const char *title, Language language);
void playbook_free(Playbook *playbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playbook, playbook_free)

/* NULL empties the field. */
void playbook_set_field(Playbook *playbook, guint index, StepField field, const char *text);
void playbook_set_unconfirmed(Playbook *playbook, guint index, gboolean unconfirmed);
/* Adds an empty step before `index`, or at the end if that is the number of steps. */
void playbook_insert_step(Playbook *playbook, guint index);
void playbook_remove_step(Playbook *playbook, guint index);
/* The file's new bytes. */
char *playbook_to_bytes(const Playbook *playbook);
