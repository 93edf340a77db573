/* What runs of words in a freely worded check may mean. The closed classes are found here, from
 * languages/NAME-free.txt. Every other word must name something on the page, which lib/bind sees
 * to.
 */
#pragma once

#include "lib/language/forms.h"
#include "lib/language/tokens.h"

typedef enum {
    /* These say nothing of their own. */
    SENSE_JOINER, /* the, of, 's */
    SENSE_VERB,   /* is, has, appears */
    SENSE_KIND,   /* "tag" in `a Spicy tag` */

    SENSE_AND, /* is_marked for `nor` */
    SENSE_NOT, /* is_marked for `neither` */
    SENSE_NONE,
    SENSE_EVERY,       /* value, for `both` */
    SENSE_ONLY,        /* is_marked for `the only` */
    SENSE_COUNT,       /* value */
    SENSE_BOUND,       /* detail: Comparison; is_marked if it follows its number */
    SENSE_COMPARATIVE, /* detail: Comparison; `more … than` */
    SENSE_THAN,
    SENSE_EXTREME, /* detail: how every other compares with it */
    SENSE_NTH,     /* detail: an ordinal */
    SENSE_ORDER,   /* is_marked for `after` */
    SENSE_SORTED,
    SENSE_DIRECTION, /* detail: Comparison */
    SENSE_EMPTY,     /* is_marked for `filled in` */
    SENSE_STATE,     /* detail: ControlState; is_marked for its opposite */
    SENSE_SWITCHED,  /* the same, for the words that mean `checked` only of a checkbox */
    SENSE_ROLE,      /* detail: TargetKind, or KIND_ANY for `box`: a field or a checkbox */
    SENSE_SAYS,
    SENSE_CONTAINS, /* detail: a Comparison, for `starts with` and `ends with` */
    SENSE_OFFERS,
    SENSE_ITEM,  /* row, card; is_marked if it may also be what a row counts: `2 items` */
    SENSE_NOUN,  /* value; is_marked if the whole page is about it */
    SENSE_LIST,  /* detail: RegionKind */
    SENSE_PLACE, /* detail: RegionKind */

    /* Names on the page, and values. Each has a value. A name is_marked if its last word is said as
     * the page has it, singular or plural; a VALUE if it stands out as one. */
    SENSE_ROW,
    SENSE_CELL,
    SENSE_LABEL,
    SENSE_CONTROL,
    SENSE_SECTION,
    SENSE_TEXT,
    SENSE_VALUE,
} Sense;

typedef struct {
    guint from, to; /* tokens */
    Sense sense;
    int detail;
    gboolean is_marked;
    Value *value;
    gconstpointer term; /* lib/bind's */
    guint rank;         /* likewise */
} Phrase;

void phrase_free(Phrase *phrase);
/* Every Phrase of a closed class. They overlap. */
GPtrArray *phrases_find(const char *text, const GArray *tokens);
/* NULL for a sentence that is past the limits, or has an open quote. */
GArray *phrases_read_tokens(const char *text);
/* Whether a column of this title says what kind of thing a row is, or what state it is in. */
gboolean title_classifies(const char *title);
/* Whether it has a word that could say something of a name on a page. */
gboolean sentence_has_predicate(const char *text);
/* A few exact forms for what the sentence seems to ask, with … where its own words would go. */
GStrv sentence_list_forms(const char *text);
