/* What a person reads in the terminal. Text from pages and files is made safe here. */
#pragma once

#include "report/result.h"

#include <stdio.h>

typedef enum { INK_PLAIN, INK_FAINT, INK_BOLD, INK_PASS, INK_FAIL, INK_BLOCK } Ink;

/* In colour only on a terminal, and never with $NO_COLOR. */
void terminal_print(FILE *stream, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);
Ink terminal_ink_for(Outcome outcome);
/* "roadbook: …" on standard error, with secrets masked. Returns the exit code for BLOCK. */
int terminal_complain(const GError *error);

/* An Observer that shows a runner's steps and notes as they come, on standard error. */
cJSON *terminal_follow(gpointer unused, const cJSON *message);
/* Each check with its quote, and the notes. */
void terminal_show_checks(FILE *stream, const cJSON *scenario);
/* The verdict in one line, and the rest of a long reason under it. `folder` may be NULL. */
void terminal_show_verdict(FILE *stream, const cJSON *result, const char *folder);
