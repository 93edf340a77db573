/* Sentences that the rules pass on a page, for drafting expectations. */
#pragma once

#include "lib/language/sentence.h"
#include "lib/page/snapshot/snapshot.h"

/* In rising order of what each proves. Those from FACT_SHOWN on are about a subject. */
typedef enum {
    FACT_TITLE,  /* it only says which page this is */
    FACT_COUNT,  /* of a list that holds nothing but subjects */
    FACT_FIGURE, /* "Open" is 1 */
    FACT_BUTTON, /* there is a button "Reopen" */
    FACT_WORDS,  /* "Status" is "Paid", also in a subject's row */
    FACT_GONE,   /* the status is 404 */
    FACT_STATE,  /* "Agree" is checked */
    FACT_ABSENT, /* the list does not show {title} */
    FACT_SHOWN,  /* the page shows {title} */
    FACT_HEADING,
    FACT_LISTED, /* the list shows {title} */
    FACT_IN_ROW, /* the row with {title} shows {owner} */
    FACT_VALUE,  /* a cell, label or field is exactly the subject */
} FactKind;

/* `subjects` are the values that a flow dealt with, as patterns: "{title}", "Spain". Returns
 *   [{"text", "kind", "about": [subjects], "in_row", "crowded", "paged", "opposite" (of a box that
 * is not ticked)}]. A row is crowded if its list holds others' rows too, and paged if that has more
 * than it shows. No fact holds a secret, a time or a date that is not a subject. */
cJSON *facts_list(const Snapshot *snapshot, const char *const *subjects, GHashTable *values,
                  Language language);
/* The first subject that a fact is about, or NULL. */
const char *fact_get_subject(const cJSON *fact);
gboolean fact_is_about(const cJSON *fact, const char *subject);
