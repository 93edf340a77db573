/* What to write in place of an action whose element was not found. */
#pragma once

#include "runner/act/locator.h"
#include "runner/session/session.h"

/* Gives the stage the sentences that each find one likely element on this snapshot. */
void cures_find(Session *session, const Locator *locator, const Snapshot *snapshot);
