/* The flow's mocks, and what the launcher needs to keep their answers from the judge. */
#pragma once

#include "runner/session/session.h"

gboolean mocking_begin(Session *session, const Action *action, GError **error);
/* While the page is idle, before an action: has the launcher note the cookies and storage of each
 * persona who may yet get a mocked answer and has had none. */
void mocking_keep_clean_state(Session *session);
/* At the flow's end. Waits for each mock to answer, and fails if one does not, since the flow was
 * then not the one meant.
 */
gboolean mocking_end(Session *session, GError **error);
/* {"lines" (one for each mock), "personas" (those who got an answer)}, or NULL with no mock. */
cJSON *mocking_describe(const Session *session);
