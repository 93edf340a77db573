/* Changes a playbook's lines as little as it can. */
#pragma once

#include "lib/language/sentence.h"

/* `text` with its last quotation of `old` changed to `new`, in the same quotation marks; a plain
 * copy if there is none. */
char *rewrite_quotation(const char *text, const Value *old, const Value *new);
/* The action, aimed at `target`. */
char *rewrite_action(const Action *action, const Target *target);
/* The Action line with the part at `index` replaced by `text`. */
char *rewrite_action_line(const char *line, guint index, const char *text);
/* The Anchor line with the parts that are about `stale` now about `fresh`. */
char *rewrite_anchor_line(const char *line, const Target *stale, const Target *fresh);
