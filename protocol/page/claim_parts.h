/* What the files that decide each kind of claim share. */
#pragma once

#include "protocol/page/claim.h"
#include "protocol/page/words.h"

/* finding.c */

/* Takes the three texts. */
Finding *decided(const Question *question, gboolean is_so, char *evidence, char *expected,
                 char *found);
Place *content_place(const Question *question);
/* The region's text, or that around it if it has none. */
char *quote_place(const Place *place);
/* Why an absence or a count here proves nothing, or NULL. */
Finding *doubt_completeness(const Place *place, gboolean may_be_on_next_page);
/* The same for what may stand in a column that is not drawn. */
Finding *doubt_columns(const Place *place);
gboolean is_listing(const Region *region);
Finding *decide_missing_row(const Question *question);

/* claim_text.c */

/* Looks for the words across runs, and gives the lines that hold them and how early they come. */
Match find_in_lines(const char *lines, const char *text, char **quote, gsize *position);
Finding *decide_absent_text(const Question *question, const Place *place);
Finding *decide_shows(const Question *question, const Place *place);
Finding *decide_times(const Question *question, const Place *place);
Finding *decide_order(const Question *question, const Place *place);

/* claim_value.c */

/* Takes `evidence`. */
Finding *decide_value(const Question *question, const char *found, char *evidence);
Finding *decide_labelled(const Question *question, const Place *place);
/* For a field that is a group of radio buttons; NULL if none has its name. */
Finding *decide_group_of_choices(const Question *question, const Place *place);
Finding *decide_count(const Question *question, const Place *place);
Finding *decide_every(const Question *question, const Place *place);
Finding *decide_item(const Question *question, const Place *place);

/* claim_sorted.c */

Finding *decide_sorted(const Question *question, const Place *place);

/* claim_marks.c */

Finding *decide_struck(const Question *question, const Place *place);
Finding *decide_done(const Question *question, const Place *place);
Finding *decide_page_name(const Question *question);

/* claim_element.c */

Finding *decide_field(const Question *question, const Node *field);
Finding *decide_target(const Question *question, const Place *place);
