/* Who is asked for the next move. */
#pragma once

#include "runner/explore/plan/guide.h"
#include "runner/session/session.h"

/* The Guides of this run in the order in which they are asked; it may be empty. */
GPtrArray *guides_new(Session *session, gboolean is_lost);
