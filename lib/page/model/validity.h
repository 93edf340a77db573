/* Whether a field is marked as filled in wrongly, and the words that go with it. */
#pragma once

#include "lib/page/model/support.h"
#include "lib/page/snapshot/place.h"

Support field_weigh_as_invalid(const Node *field);
/* The texts that are tied to it or stand with it, its label aside: errors, but also hints. */
Place *field_find_remarks(const Node *field);
/* What the browser says once a person has left it or tried to send it; else NULL. */
const char *field_get_native_error(const Node *field);
/* Whether the remark is marked or drawn as an error. */
gboolean remark_is_error(const Node *remark, const Node *field);
