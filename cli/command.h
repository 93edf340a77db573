/* A subcommand of `roadbook`. Each is defined in a file of its own and listed in main.c. */
#pragma once

#include "launcher/host/launch.h"
#include "report/terminal.h"

typedef struct {
    const char *name;
    const char *arguments;     /* "[SCENARIO…]" */
    const char *summary;       /* one line */
    const char *examples;      /* a line each */
    int least, most;           /* how many arguments it takes; -1 for any number */
    gboolean launches;         /* takes the flags that fill Options */
    const GOptionEntry *flags; /* its own; may be NULL */
    /* Returns the exit code. With `error` set, that is printed and the code is 2. */
    int (*run)(char **arguments, Options *options, GError **error);
} Command;

/* All of them, then NULL. */
extern const Command *const commands[];
/* The flags of every command that `launches`. */
extern const GOptionEntry launch_flags[];

/* On one line of standard output. */
void print_json(const cJSON *json);
