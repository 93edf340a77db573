/* The one error domain. Messages are written for the user and say what to do. */
#pragma once

#include <glib.h>

#define RB_ERROR (rb_error_quark())

typedef enum {
    RB_ERROR_INPUT,          /* a user's file or flag is invalid */
    RB_ERROR_NOT_UNDERSTOOD, /* a sentence is outside the built-in phrasings */
    RB_ERROR_MISSING,        /* a named element, region or value is not there */
    RB_ERROR_AMBIGUOUS,      /* several things fit equally */
    RB_ERROR_REFUSED,        /* a red line, an origin or another guard said no */
    RB_ERROR_TIMEOUT,
    RB_ERROR_STALE,       /* the page changed under a call; worth another try */
    RB_ERROR_UNAVAILABLE, /* the app, the browser, a model or a child is down */
    RB_ERROR_INTERRUPTED,
    RB_ERROR_CONFLICT, /* a user's file is in the middle of a git merge */
    RB_ERROR_DOWNLOAD, /* an address is that of a file, and not of a page */
    RB_ERROR_FAILED,
} RbError;

GQuark rb_error_quark(void);

/* Sets `error` and returns FALSE, so that a failure takes one statement. */
gboolean rb_fail(GError **error, RbError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
