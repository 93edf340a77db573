/* Loads an address and audits it. */
#pragma once

#include "audit/sweep.h"

/* As sweep_screen, and a page that fails is an issue, not an error. A tab that a page has hung or
 * crashed is replaced in `tab`. Fails only when the browser does. */
cJSON *visit_address(Tab **tab, const char *url, const SweepOrder *order, GError **error);
