/* The one matcher: finds the best reading of a run of tokens under a rule of the grammar. */
#pragma once

#include "lib/base/json.h"
#include "lib/language/tokens.h"

typedef struct {
    glong steps_left; /* the matcher gives up at 0, which bounds its time */
    guint reached;    /* set to the first token that no phrasing got past */
} Effort;

/* The facts that the phrasings state, in order, as an object whose keys may repeat. NULL unless
 * every token is accounted for. The reading with the fewest free words wins, then the first. */
cJSON *match_rule(const char *rule, const char *text, const GArray *tokens, Effort *effort);

typedef void (*MatchFound)(gpointer data, guint rule, guint from, guint to, cJSON *facts);
/* Calls `found` for each run of tokens that one of the NULL-terminated `rules` reads. */
void match_everywhere(const char *const *rules, const char *text, const GArray *tokens,
                      Effort *effort, MatchFound found, gpointer data);
