/* A person at the terminal, as the runner's mentor (see runner/explore/mentor.h). */
#pragma once

#include "launcher/host/launch.h"

typedef struct {
    gboolean records;
    gboolean has_window;
    gboolean gave_up;
    cJSON *question;
    cJSON *recorded; /* the runner's last such message */
    GString *typed;
} Console;

/* Fails if there is no terminal. Turns `headed` on if there is a display. */
Console *console_new(Options *options, GError **error);
void console_free(Console *console);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)

/* Has this launch's runners ask here. */
void console_attend(Console *console, Launch *launch);
