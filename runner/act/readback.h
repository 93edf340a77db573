/* Whether a field holds what was typed into it. */
#pragma once

#include <glib.h>

/* A field of one line may mask and format: "5551234" may become "(555) 123-4", and "25" may become
 * "$25.00". It may not gain or lose a figure, nor its decimal mark. */
gboolean readback_line_agrees(const char *meant, const char *held);
/* An editor may indent, and turn marks into formatting. It may not add a mark of its own. */
gboolean readback_text_agrees(const char *meant, const char *held);
