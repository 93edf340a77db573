/* What each kind of claim says of one meaning of its region. No claim looks at Claim.negated: that
 * is applied once, in evaluate.c. */
#pragma once

#include "lib/check/evaluate.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/hits.h"

typedef struct {
    const Snapshot *snapshot;
    const Claim *claim;
    GHashTable *values;
    const char *wanted; /* the claim's value, resolved */
    const char *label;  /* its label or later text, resolved; or NULL */
    const Meaning *meaning;
} Question;

typedef struct {
    Truth truth;
    char *doubt;    /* why it is UNKNOWN */
    char *evidence; /* these three are set unless it is UNKNOWN */
    char *subject;  /* what was claimed: `"Milk"`, `at least 3`, `checked` */
    char *found;
    gboolean is_thing;    /* the subject is denied with "no", and not with "not" */
    const char *opposite; /* what the denial expects, where neither of those reads well */
    char *caveat;         /* it is true of what is drawn, which may fail a check but not pass one */
    char *basis;          /* how its label or list was read; may be NULL */
    gboolean lacks_subject; /* its label, target or region is not on the page */
    gboolean lacks_noun;    /* the page does not bear out that the rows are what it calls them */
} Verdict;

/* verdict.c. These take their strings. */
Verdict *verdict_new(Truth truth, char *evidence, char *subject, char *found);
Verdict *verdict_about_thing(Truth truth, char *evidence, char *subject, char *found);
Verdict *verdict_unknown(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Compares what was found with the claim's value. */
Verdict *verdict_compare(const Question *question, const char *found, char *evidence);
/* Turns it UNKNOWN, unless `doubt` is NULL. */
Verdict *verdict_doubt(Verdict *verdict, char *doubt);
/* Where a sentence has several meanings, only what holds in all of them is known. Takes both;
 * `so_far` may be NULL. */
Verdict *verdict_agree(Verdict *so_far, Verdict *next);
void verdict_free(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

/* evaluate.c. Takes the verdict's strings. */
Finding *verdict_conclude(Verdict *verdict, gboolean negated);
/* What another claim says of a meaning. */
Verdict *question_ask(const Question *question, const Claim *claim, const Meaning *meaning);

/* free.c. Takes `as_written`, the finding that stands if the words bind to nothing. */
Finding *evaluate_freely(const Snapshot *snapshot, const Check *check, GHashTable *values,
                         Finding *as_written);

/* The meaning's least extent, or the scope in which nothing was recognised. */
const Place *question_place(const Question *question);
gboolean question_is_about_list(const Question *question);
/* The place's text, or that around it if it has none. */
char *quote_place(const Place *place);
/* Whether each number from `least` to `most` fits the claim, or none does. */
Truth question_compare_counts(const Question *question, guint least, guint most);

/* whole.c: why the page may hold more than the meaning shows; each gives NULL if it cannot. */
char *doubt_loading(const Question *question);
char *doubt_paging(const Question *question);
char *doubt_columns(const Question *question);
/* Why there may be records beyond the meaning's. */
char *doubt_end(const Question *question);
/* Loading, paging or columns. */
char *doubt_wholeness(const Question *question);
/* Whether the region is absent, blank, or has a list that is empty without saying so. */
gboolean question_rests_on_nothing(const Question *question);
/* For a claim about a row that was not found. */
Verdict *decide_missing_row(const Question *question);

/* echo.c: what the judge's own input may have put on the page. Each gives NULL if it cannot have.
 */
const char *doubt_echoed_hit(const Hit *hit, const char *text);
char *doubt_echo(const Question *question);

/* claim_text.c */
Verdict *decide_shows(const Question *question);
Verdict *decide_times(const Question *question);
Verdict *decide_order(const Question *question);
/* Whether the place shows the text within one run, pair or row. */
Verdict *decide_text_in(const Question *question, const Place *place, const char *text);
/* The verdict on a text that is not in the meaning's least extent. */
Verdict *decide_absent_text(const Question *question);

/* claim_pattern.c */
Verdict *decide_pattern(const Question *question);

/* claim_list.c */
Verdict *decide_count(const Question *question);
Verdict *decide_every(const Question *question);
Verdict *decide_item(const Question *question);

/* claim_some.c */
Verdict *decide_some(const Question *question);

/* claim_label.c */
/* Its `found` is the value of Claim.other, unless it is UNKNOWN. */
Verdict *read_other_label(const Question *question, const Claim *other);
Verdict *decide_against_label(const Question *question);
Verdict *decide_labelled(const Question *question);
Verdict *decide_field(const Question *question, const Node *field);
/* For a field that is a group of radio buttons; NULL if none has its name. */
Verdict *decide_group_of_choices(const Question *question);
gboolean some_run_fits(const Question *question, const char *runs);

/* claim_form.c */
Verdict *decide_offer(const Question *question, const Node *dropdown);
Verdict *decide_error(const Question *question, const Node *field);

/* claim_sorted.c */
Verdict *decide_sorted(const Question *question);

/* claim_marks.c */
Verdict *decide_struck(const Question *question);
Verdict *decide_done(const Question *question);

/* claim_element.c */
Verdict *decide_existence(const Question *question);
Verdict *decide_tally(const Question *question);
Verdict *decide_target(const Question *question);
/* Compares the value of a field, or else the text. */
Verdict *decide_content(const Question *question, const Node *node);
/* What a claim about a target says of one element. */
Verdict *decide_element(const Question *question, const Node *node);
/* `meanings` are those of the claim's selector. */
Verdict *decide_elements(const Question *question, const GPtrArray *meanings);

/* claim_page.c */
Verdict *decide_document(const Question *question);
Verdict *decide_link(const Question *question, const Node *link);
/* Its name and where it leads, as the saved page has them; NULL if it leads nowhere. */
char *link_transcript_line(const Node *link);
