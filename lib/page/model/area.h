/* The large parts of a page: landmarks, dialogs, and the chrome around its content. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/model/support.h"
#include "lib/page/snapshot/place.h"

/* A header, footer, sidebar, menu or toolbar, by its markup. */
gboolean node_is_marked_chrome(const Node *node);
/* The same by its markup or only by a class: a guess, for ranking and never for a verdict. */
gboolean node_is_chrome(const Node *node);
/* A narrow column beside a much wider one, or a bar along the top of the page. */
gboolean node_is_at_margin(const Node *node);

/* The header, navigation, main area, sidebar or footer in the scope; may be empty. */
Place *landmark_find(const Place *scope, RegionKind kind, Basis *basis);
/* The elements in the place that are marked or styled as that noun; may be empty. */
Place *place_find_part(const Place *place, const char *noun);

Support node_weigh_as_dialog(const Node *node);
/* The topmost open dialog that wants an answer, or NULL. */
const Node *snapshot_find_dialog(const Snapshot *snapshot);

/* The first text or picture in the place that could be a record, because nothing says what else it
 * is; or NULL. `skips`, if given, passes over more. */
const Node *place_find_unexplained(const Place *place,
                                   gboolean (*skips)(const Node *node, gconstpointer data),
                                   gconstpointer data);
