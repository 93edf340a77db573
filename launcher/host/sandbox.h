/* Landlock rules for the processes that the launcher starts. */
#pragma once

#include <glib.h>

typedef struct {
    gboolean enabled; /* FALSE under --no-isolation */
    /* Folders that stay closed even inside a granted system folder: the project and its runs. */
    GStrv private_folders;
} Isolation;

/* The kernel's Landlock ABI version, or 0 if it has none. */
int sandbox_abi(void);

typedef enum { SANDBOX_CHILD, SANDBOX_BROWSER } SandboxKind;

/* A ruleset that lets a process write in `folder` alone, and read that, narrow system folders and
 * the NULL-terminated `programs` (files or folders). Returns its descriptor, or -1. */
int sandbox_prepare(const Isolation *isolation, SandboxKind kind, const char *folder,
                    const char *const *programs, GError **error);
/* Between fork and exec: drops every capability and enters the ruleset, or exits. */
void sandbox_enter(int ruleset);
