/* What a form control holds. */
#pragma once

#include "protocol/page/node.h"

/* A field's value as a person sees it; a custom dropdown shows its own as text. */
char *node_field_value(const Node *node);
/* An empty type-ahead with words in its box, which may or may not be what is chosen. */
gboolean node_field_is_unclear(const Node *node);
/* Whether it is a widget of several choices that shows the text as one of them. */
gboolean node_field_has_among_several(const Node *node, const char *text);
/* A native dropdown that is left on "Select a country". */
gboolean node_field_shows_prompt(const Node *node);
