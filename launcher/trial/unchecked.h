/* Parameters that a flow sent and that no check looks at: the app could lose them unseen. */
#pragma once

#include "launcher/trial/trial.h"

/* Adds a note to a PASS that has such. */
void unchecked_note(Trial *trial);
