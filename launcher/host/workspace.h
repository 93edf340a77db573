/* A private temporary folder that lives as long as one launcher process. */
#pragma once

#include <glib.h>

typedef struct Workspace Workspace;

/* Also removes the workspaces of launchers that were killed. */
Workspace *workspace_new(GError **error);
/* Removes it with all that it holds. */
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

const char *workspace_get_path(const Workspace *workspace);
/* A new empty folder in it, whose name starts with `prefix`. */
char *workspace_make_folder(Workspace *workspace, const char *prefix, GError **error);

/* Never follows a link. */
void folder_remove(const char *path);
/* Copies a plain file, never through a link, making the destination's folders. */
gboolean file_copy(const char *from, const char *to, GError **error);
gboolean file_write(const char *folder, const char *name, const char *text, GError **error);
