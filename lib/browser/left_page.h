/* Passes a tab from the runner to the judge with its page still open. */
#pragma once

#include "lib/browser/tab.h"

/* For the runner, whose drains wait only for the tab's requests from now on. Returns what the next
 * connection cannot find out by itself: "context", "tab", "unanswered" (a request, in words) and
 * "fresh_until_us" (on the monotonic clock; a timer may change the page after it), among others. */
cJSON *tab_leave_open(Tab *tab);
/* For the judge. The page goes on as it would have for the runner, and may write. */
Tab *browser_resume_tab(Browser *browser, const cJSON *left, GError **error);
