/* Answers that the runner gives in place of the server, to pages, frames and workers. */
#pragma once

#include "lib/browser/tab.h"

typedef struct {
    char *text; /* the action, as written */
    char *method;
    char *url; /* `*` is any text; without a query it fits any, and with one, any that has its pairs
                */
    int status;
    char *type, *base64_body;
    gboolean is_optional;
    guint answers; /* how many it has given */
} Mock;

/* Takes it. Of several that fit a request, the last answers. */
void browser_add_mock(Browser *browser, Mock *mock);
/* Mock, lent. */
const GPtrArray *browser_get_mocks(const Browser *browser);
/* Contexts that are entered from now on get no mocked answer. */
void browser_confine_mocks(Browser *browser);
/* Whether any page or worker of the tab's context has had one. */
gboolean tab_was_mocked(const Tab *tab);
