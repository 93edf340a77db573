/* What is known while the clauses of one check are read. */
#pragma once

#include "lib/language/build.h"

#define MISMATCH "what it says does not fit what it speaks of"
#define UNQUOTED "put the name or text in quotes, as the page shows it"
#define NEGATED_PAIR                                                                               \
    "a negation over several things can be read in two ways; write one check for each"

typedef enum {
    SUBJECT_REGION,
    SUBJECT_TEXT, /* a label, a control's name or text on the page: the predicate tells which */
    SUBJECT_TARGET,
    SUBJECT_TITLE,
    SUBJECT_ADDRESS,
    SUBJECT_STATUS,
    SUBJECT_ITEM,   /* `whose name` */
    SUBJECT_NAMING, /* `the title`, `the name`: the item's after a count, else `alone` says whose */
    SUBJECT_FILE,
    SUBJECT_FILE_NAME,
    SUBJECT_CONSOLE,
    SUBJECT_REQUESTS,
    SUBJECT_SAME, /* that of the clause before */
} SubjectKind;

typedef enum {
    SAYS_SHOWS,
    SAYS_COMPARE,
    SAYS_COUNT,
    SAYS_HOLDS,
    SAYS_ITEM,
    SAYS_STATE,
    SAYS_VISIBLE,
    SAYS_BEFORE,
    SAYS_AFTER,
    SAYS_SIGN_IN,
    SAYS_CLEAN, /* of the console or the requests */
    SAYS_TALLY,
    SAYS_TIMES,
    SAYS_SORTED,
    SAYS_STRUCK,
    SAYS_DONE,
    SAYS_PLACEHOLDER,
    SAYS_PAGE_NAME,
    SAYS_LINK,
    SAYS_OFFER,
    SAYS_ERROR,
    SAYS_ELEMENTS,
    SAYS_SAME,
} Predicate;

typedef struct {
    Builder *builder;
    GPtrArray *claims;
    Region *scope; /* of a leading `in the dialog,`, which holds until the next one */
    SubjectKind subject;
    Region *region;
    Target *target;
    GPtrArray *texts; /* Value */
    Predicate predicate;
    gboolean negated;
    gboolean reads;     /* the verb is `reads` or `says` */
    gboolean is_column; /* the text is called a column */
    gboolean is_choice; /* the target is called a dropdown */
    gboolean is_every;  /* each item of the region is meant */
    Region *counted;    /* the list that an earlier clause counted */
    gboolean only_item; /* and it found exactly one there */
    Claim *some;        /* the quantifier that the present clause stands under */
} Clauses;

static inline gboolean region_is_collection(const Region *region) {
    return region != NULL && (region->kind == REGION_LIST || region->kind == REGION_TABLE);
}

/* For the present subject and predicate. */
void clauses_add_claims(Clauses *clauses, cJSON *facts);
/* The same for the subjects from SUBJECT_FILE to SUBJECT_REQUESTS. */
void clauses_add_claims_off_page(Clauses *clauses, cJSON *facts);

/* build_some.c: `in exactly 2 rows`, `every checkbox`. */
void clauses_take_quantifier(Clauses *clauses, cJSON *facts);
/* Puts each claim from `first` on under the quantifier. */
void clauses_quantify(Clauses *clauses, guint first);
