/* Looking at a tab's main frame more closely than a snapshot does, for the layout audit. */
#pragma once

#include "lib/browser/tab.h"

/* Runs `source`, which may add functions to `roadbook`, unless this document has `function`. */
gboolean tab_extend_script(Tab *tab, const char *function, const char *source, Deadline deadline,
                           GError **error);
/* What roadbook.`function`(`argument`) gives. Takes `argument`. */
cJSON *tab_call(Tab *tab, const char *function, cJSON *argument, Deadline deadline, GError **error);

/* A screen of this size, with scrollbars that take no room, as on a phone. */
gboolean tab_emulate_screen(Tab *tab, int width, int height, Deadline deadline, GError **error);
gboolean tab_restore_screen(Tab *tab, Deadline deadline, GError **error);

/* The HTTP status of the document, or 0. */
int tab_get_status(const Tab *tab);

/* CDP's CSS.getMatchedStylesForNode for the element, with "sheets" added: the headers of the
 * document's stylesheets, by id. */
cJSON *tab_match_styles(Tab *tab, int ref, Deadline deadline, GError **error);
/* The browser keeps track of styles from the first tab_match_styles until this. */
void tab_forget_styles(Tab *tab);

/* Closes the tab and opens a blank one in its context. */
Tab *tab_replace(Tab *tab, GError **error);
