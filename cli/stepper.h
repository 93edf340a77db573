/* `run --step`: a person at the terminal lets each action go. */
#pragma once

#include "launcher/host/launch.h"

typedef struct {
    Observer next; /* hears all but the pauses */
    gpointer next_data;
    gboolean goes_on, has_quit;
} Stepper;

/* Fails without a terminal or a display. Call before the browser starts; `stepper` starts zeroed,
 * and is lent for the life of the launch. */
gboolean stepper_attend(Stepper *stepper, Launch *launch, GError **error);
