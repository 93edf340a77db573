/* Controls that show only a picture: what their tooltips call them, and a selector for each. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

typedef struct Session Session;
typedef struct Icons Icons;

Icons *icons_new(Session *session);
void icons_free(Icons *icons);

/* The one line that appears while the node is pointed at, or NULL. Lent. Without `hovers`, only
 * what was read before is known. */
const char *icons_get_tooltip(Icons *icons, const Node *node, gboolean hovers);
/* The words in its markup and its picture's that may say what it is: a guess. */
char *icon_describe(const Node *node);
/* CSS that finds this node and no other that is shown, by words in its markup; or NULL. */
char *icons_make_selector(Icons *icons, const Node *node);
