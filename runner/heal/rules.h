/* Where healing never moves, however alike two elements are. */
#pragma once

#include "runner/memory/atoms.h"
#include "runner/memory/survey.h"

/* Whether the candidate was already there, as another control, when `old` was remembered. */
gboolean rules_know_as_other(const Variant *old, const Element *candidate);
/* Whether the node stands in the row that `old` stood in, if it stood in one. */
gboolean rules_keep_row(const Variant *old, const Snapshot *snapshot, const Node *node);
/* A heading may be reworded and a form may move, but both at once make it another form. */
gboolean rules_change_form(const Element *old, const Element *new);
/* "Inbox 3" or "Inbox (3)" for "Inbox". */
gboolean rules_add_only_a_count(const char *name, const char *label);
/* Whether the markup says that they are one element, whatever they are called. */
gboolean rules_identify(const Element *old, const Element *new);
/* Whether the candidate's name or icon is destructive, as the old one was not. */
gboolean rules_newly_harm(const Variant *old, const Element *candidate);
/* Whether two titles can be those of one part of the page. */
gboolean rules_relate_titles(const char *old, const char *new);
/* Why the candidate cannot be what `old` was, by what the two are called; NULL if it can. With
 * `looks_same`, a picture has shown that they look alike. */
const char *rules_object(const Variant *old, const Element *candidate, Use use,
                         gboolean looks_same);
/* Whether its name or its address says that it does what `old` did. An id says nothing of that. */
gboolean rules_keep_deed(const Variant *old, const Element *candidate, gboolean looks_same);
/* Why not even the same request would show that the candidate is `old`; NULL if it would. Without
 * values of the run in it, a request says less. */
const char *rules_object_despite_request(const Variant *old, const Element *candidate,
                                         gboolean carries_values);
/* Whether it is a link that loads a page. */
gboolean rules_only_navigates(const Element *element);
