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
