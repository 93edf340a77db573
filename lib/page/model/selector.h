/* CSS for elements that nothing else can name. Each selector is added to the snapshot. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/snapshot/place.h"

/* `the element "CSS"` for just these among what is shown, or NULL. It is to be counted, so it names
 * a class, an id or a kind of item. */
Region *region_for_elements(const GPtrArray *nodes);
/* The same for one, if need be by its place among like ones. `node` may be NULL. */
Region *region_for_element(const Node *node);
/* The same for those of the node's tag that have the class by which it, or one beside it, is in the
 * state that a section of hints.txt names. */
Region *region_for_state_class(const Node *node, const char *hint);
