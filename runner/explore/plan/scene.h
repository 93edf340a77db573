/* A snapshot as an explorer sees it: what can be used now, and what the page is about. */
#pragma once

#include "lib/page/query/find.h"
#include "lib/page/snapshot/node.h"
#include "runner/act/icons.h"
#include "runner/explore/plan/datum.h"

#define NO_NAME "^(|enabled|disabled|on|off)$" /* a switch may show only its state */

typedef struct {
    const Node *node;
    char *label;
    Terms *name;     /* of its label or tooltip, or else of its markup */
    char *url;       /* where a link leads; NULL if it is only scripted */
    gboolean hidden; /* until a hover, a menu or its select shows it */
    double score;    /* the frontier's */
} Control;

typedef struct {
    const Snapshot *snapshot;
    GHashTable *values;
    const Node *dialog;     /* the open one; nothing outside it is listed */
    GPtrArray *controls;    /* Control: what can be clicked or ticked */
    GPtrArray *fields;      /* Node: what takes a value */
    Terms *about;           /* from the title, the address and the headings */
    Icons *icons;           /* may be NULL */
    const Snapshot *before; /* the last move; may be NULL */
    gboolean opens_subject; /* that move was made in the subject's row */
} Scene;

Scene *scene_new(const Snapshot *snapshot, GHashTable *values);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Reads the tooltips of unnamed links, and perhaps buttons, but not in the rows of other things.
 */
void scene_read_icons(const Scene *scene, const Datum *subject, gboolean of_buttons);
/* Whether the last move brought it into sight. */
gboolean scene_is_new(const Scene *scene, const Node *node);

/* Whether this is the datum's own page or dialog, rather than one that lists it. */
gboolean scene_is_about(const Scene *scene, const Datum *datum);
/* The elements whose whole text is the datum. Lent Nodes. */
GPtrArray *scene_find_text(const Scene *scene, const Datum *datum);
/* Whether a row that shows the datum is its own: the invoice whose Owner is Bob is no customer. */
gboolean scene_lists(const Scene *scene, const Datum *datum, const Terms *nouns);
/* The row around the node, if a whole text in it is the datum. */
const Node *scene_find_row(const Scene *scene, const Node *node, const Datum *datum);
/* Whether it is in that row, or was opened from it: a row's menu may be drawn anywhere. */
gboolean scene_is_subjects(const Scene *scene, const Node *node, const Datum *subject);

/* The words that a person reads as its label, rather than its placeholder. */
char *field_label(const Node *field);
/* The words that head the box in which it is the only field, above an editor's tools too. */
const char *field_heading(const Node *field);
/* Whether it is a tab, or opens a menu or a section. */
gboolean control_discloses(const Control *control);
/* Whether a hidden control is in the row of `subject` (may be NULL), with no menu to hide in. */
gboolean scene_shows_on_hover(const Scene *scene, const Control *control, const Datum *subject);

/* The action on that node, by the row of `subject` (may be NULL) if it is in it. `value` is copied
 * and may be NULL. NULL if no sentence can name the node. A click's `name` is its tooltip. */
Action *scene_aim(const Scene *scene, ActionKind kind, const Node *node, const Datum *subject,
                  const Value *value);
/* An action with no target; `value` is copied. */
Action *plain_action(ActionKind kind, const Value *value, const char *name);
