/* Going on from an earlier scenario's sign-in, whose cookies the launcher has put in the first
 * context. The job's "sign_in" is there if the launcher would keep one. */
#pragma once

#include "runner/session/session.h"

/* Sets `resumed` if the page that the login led to looks as it did then. If it does not, the main
 * persona starts again with no cookies. */
gboolean resume_sign_in(Session *session, gboolean *resumed, GError **error);
/* Once the login has been played: tells the launcher where it led, if cookies are all it left. */
void resume_offer(Session *session);
