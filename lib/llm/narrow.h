/* Fits a page into a prompt. */
#pragma once

#include <glib.h>

/* The lines of `text` that have most to do with `subject`, and their neighbours, in their own
 * order and within `max_bytes`. A line "…" stands for each gap. Sets `narrowed` if anything is left
 * out. Lines may be cut, so mask secrets first. */
char *text_narrow(const char *text, const char *subject, gsize max_bytes, gboolean *narrowed);
