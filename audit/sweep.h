/* Audits the page that a tab shows, in every setting, without loading it again. */
#pragma once

#include "audit/matrix.h"
#include "lib/browser/tab.h"

typedef struct {
    const GArray *matrix;
    const char *scope;  /* issues of one scope with the same rule and element get the same id */
    const char *prefix; /* of the screenshots' names; they are saved in the current folder */
    gint64 timeout_ms;
} SweepOrder;

/* {screenshots, issues, images, notes}. The tab is left at one of the sizes. */
cJSON *sweep_screen(Tab *tab, const SweepOrder *order, GError **error);
/* The same for a screen that could not be shown: one RENDER_ERROR, with a screenshot if `tab` is
 * given and can take one. */
cJSON *sweep_failed_screen(Tab *tab, const SweepOrder *order, const char *reason);
/* After a sweep: gives the tab its size and its focus back, so that a flow can go on. */
gboolean sweep_restore(Tab *tab, Deadline deadline, GError **error);
/* Alike for two states of a page that would be audited alike. */
char *sweep_fingerprint(Tab *tab, const SweepOrder *order, GError **error);
