/* What exploring may do: nothing destructive that the goal does not ask for in its own words. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/snapshot/snapshot.h"
#include "runner/memory/write.h"

/* What a write must show to be sent while an explored input lasts. All zero lets any through. */
typedef struct {
    gboolean only_looks;    /* none is sent */
    const char *never;      /* the methods that would be another deed; may be NULL */
    const GPtrArray *texts; /* typed; it must carry each that has a letter. May be NULL */
    const char *thing;      /* it must say that it makes this; may be NULL */
    const char *tooltip;    /* of the control, if that has no other name; may be NULL */

    /* Set by the hold. Once one write is released, those that follow it are too. */
    guint released;
    const char *stopped; /* the first that was not sent, and why; interned */
} Warrant;

/* Whether each destructive word of `name` is in the goal, or is a part of a run's value. */
gboolean permit_is_asked_for(const char *goal, GHashTable *values, const char *name);
/* These fail with RB_ERROR_REFUSED. The first is about a form whose every button destroys. */
gboolean permit_allows_form(const char *goal, GHashTable *values, const Node *field,
                            GError **error);
gboolean permit_allows(const char *goal, GHashTable *values, const Node *node, GError **error);
/* Why the write is not to be sent, as a sentence; or NULL. */
char *permit_object(const Warrant *warrant, const Request *request, const Inputs *inputs);
