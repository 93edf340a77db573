/* Keeps an input of the judge's from changing anything: its writes are stopped, and what it could
 * not be kept from is noticed. */
#pragma once

#include "judge/judge.h"

typedef struct Hold Hold;

Hold *hold_new(Judge *judge);
void hold_free(Hold *hold);

/* Writes and socket messages stay stopped until the judge next loads an address in the tab. */
void hold_stop_writes(Tab *tab);
/* The same, just before an input to the page that `snapshot` shows. */
void hold_begin_input(Hold *hold, Tab *tab, const Snapshot *snapshot);
void hold_note_typed(Hold *hold, const char *text);
/* Settles. Fails if the input tried to write, changed the browser's storage, or made a row. */
gboolean hold_end_input(Hold *hold, Tab *tab, GError **error);
