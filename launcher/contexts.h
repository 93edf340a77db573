/* The browser contexts of one run, one for each persona, and their hand-over to the judge. */
#pragma once

#include "protocol/browser/cdp.h"

typedef struct Contexts Contexts;

/* An unused context with a blank tab, whose process starts while other work goes on: {"id", "tab"},
 * or NULL. */
cJSON *contexts_prepare(Cdp *cdp);

/* Takes `prepared`, which may be NULL, for the first context that is opened. */
Contexts *contexts_new(Cdp *cdp, cJSON *prepared);
/* Disposes of them in the browser too. */
void contexts_free(Contexts *contexts);

/* A new, empty context for the persona, in place of any earlier one: {"id", "tab" (a blank one, if
 * any)}. */
cJSON *contexts_open(Contexts *contexts, const char *persona, GError **error);
/* Closes every tab, keeping the sessionStorage of those whose target ids are in `front_tabs`. */
gboolean contexts_close_tabs(Contexts *contexts, const cJSON *front_tabs, GError **error);
/* The persona's context for the judge's job: {"id", "tab" (a blank one, if any),
 * "session_storage"}. With `cookies_only` it is a new one. */
cJSON *contexts_hand_over(Contexts *contexts, const char *persona, gboolean cookies_only,
                          GError **error);

cJSON *contexts_get_cookies(Contexts *contexts, const char *persona, GError **error);
gboolean contexts_set_cookies(Contexts *contexts, const char *persona, const cJSON *cookies,
                              GError **error);
