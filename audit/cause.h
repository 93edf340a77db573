/* From the styles that match an element to the declaration that probably caused a fault. */
#pragma once

#include "lib/base/json.h"

/* `styles` is what tab_match_styles gives. `properties` are tried in order, with spaces between;
 * one that starts with "-" counts only with a negative value, and one with "+" with any. Returns
 * {declaration, selector, stylesheet, line, in_page} for the first whose winning value constrains
 * the box, or NULL. */
cJSON *cause_find(const cJSON *styles, const char *properties);
