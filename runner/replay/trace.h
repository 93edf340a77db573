/* Tells a draft where a flow has been. These are only hints at what the judge should try. */
#pragma once

#include "runner/session/session.h"

/* Sends "trace", once the flow has been played:
 *   "subjects": [{"pattern", "parameter" (if it is one), "entered", "named" (as a row)}]
 *   "pages":    [{"url", "address" (a pattern), "remembered_as", "place" (the address without its
 *                 ids), "changes" (so far), "facts" (lib/check/facts.h)}], the last as it was left
 *   "changes", "language", "values" (that are no secret) */
void trace_tell(Session *session, Flow *scenario);
