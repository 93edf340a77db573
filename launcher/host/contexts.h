/* The browser contexts of one run, one for each persona, and their hand-over to the judge. */
#pragma once

#include "launcher/host/downloads.h"

typedef struct Contexts Contexts;

typedef enum {
    INHERIT_CONTEXT,      /* the runner's own, with all that it holds */
    INHERIT_COOKIES,      /* a new one, with the runner's cookies */
    INHERIT_AS_SIGNED_IN, /* and with the storage that contexts_keep_login_storage read */
} Inheritance;

/* An unused context with a blank tab, whose process starts while other work goes on: {"id", "tab"},
 * or NULL. */
cJSON *contexts_prepare(Cdp *cdp);

/* Takes `prepared`, which may be NULL, for the first context that is opened. Takes `downloads`
 * too; with NULL, they are refused. */
Contexts *contexts_new(Cdp *cdp, cJSON *prepared, Downloads *downloads);
/* Disposes of them in the browser too. */
void contexts_free(Contexts *contexts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contexts, contexts_free)

/* A new, empty context for the persona, in place of any earlier one: {"id", "tab" (a blank one, if
 * any)}. */
cJSON *contexts_open(Contexts *contexts, const char *persona, GError **error);
/* Closes every tab, keeping the sessionStorage of those whose target ids are in `front_tabs`. */
gboolean contexts_close_tabs(Contexts *contexts, const cJSON *front_tabs, GError **error);
/* Reads the localStorage and sessionStorage of the tab in which the persona has just signed in. */
void contexts_keep_login_storage(Contexts *contexts, const char *persona, const char *target_id);
/* Reads the persona's cookies and the tab's storage, which no mocked answer has reached yet. */
void contexts_keep_clean_state(Contexts *contexts, const char *persona, const char *target_id);
/* The persona has had a mocked answer, which a page may have put anywhere. So the judge gets a new
 * context with that clean state, and the HttpOnly cookies of now, which no page can write. Returns
 * whether that withholds a cookie. */
gboolean contexts_quarantine(Contexts *contexts, const char *persona);
/* The persona's context for the judge's job: {"id", "tab" (a blank one, if any), "storage"}. The
 * last maps an origin to the {"sessionStorage", "localStorage"} that its first page is given. */
cJSON *contexts_hand_over(Contexts *contexts, const char *persona, Inheritance inheritance,
                          GError **error);

/* May be NULL. */
Downloads *contexts_get_downloads(const Contexts *contexts);

cJSON *contexts_get_cookies(Contexts *contexts, const char *persona, GError **error);
gboolean contexts_set_cookies(Contexts *contexts, const char *persona, const cJSON *cookies,
                              GError **error);
