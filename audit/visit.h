/* Loads an address and audits it. */
#pragma once

#include "audit/sweep.h"

/* Names what the page has in browser storage, after a sign-in. */
cJSON *visit_list_stored(Tab *tab, gint64 timeout_ms);
/* As sweep_screen, and a page that fails is an issue, not an error. A tab that a page has hung or
 * crashed is replaced in `tab`. Afterwards browser storage holds only what `kept` lists.
 * Fails only when the browser does. */
cJSON *visit_address(Tab **tab, const char *url, const cJSON *kept, const SweepOrder *order,
                     GError **error);
