/* {env.NAME} in a project's files, and which of those values are secrets. */
#pragma once

#include "launcher/project/catalog.h"
#include "lib/base/tree.h"

typedef enum {
    SECRECY_NONE,     /* a timeout, a model's name; but for the credentials of an address */
    SECRECY_POSSIBLE, /* an address or a command: all but the app's host and port, and counts */
    SECRECY_CERTAIN,  /* a password */
} Secrecy;

gboolean variables_used_in(const Tree *node);
/* Fills in the variables of a value of roadbook.yaml. `base_url` may be NULL. */
gboolean variables_fill(Tree *node, Secrecy secrecy, const char *base_url, GError **error);
/* Makes a secret of every variable that any scenario names. One scenario's page may show what
 * another stored, whichever of them run, and in whatever order. */
void variables_add_secrets(const GPtrArray *catalog);
