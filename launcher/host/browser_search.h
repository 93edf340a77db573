/* Which browsers this machine has. */
#pragma once

#include "launcher/project/settings.h"

/* The paths to try, best first: the setting alone, else $ROADBOOK_BROWSER alone, else those on PATH
 * and then those that Playwright and Puppeteer have downloaded. Never empty. */
GStrv browser_search(const Settings *settings, gboolean headed, GError **error);
gboolean browser_is_snap(const char *path);
/* What to do on this system when no browser starts. `complaints` is what they printed. */
char *browser_suggest_cure(const char *complaints);
