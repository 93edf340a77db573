/* What kind of control an element is, what it holds, and what state it is in. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/model/support.h"
#include "lib/page/snapshot/node.h"

gboolean node_is_of_kind(const Node *node, TargetKind kind);
gboolean node_opens_choices(const Node *node);
/* The box in which a type-ahead shows what is chosen, beside its input; or NULL. */
const Node *node_find_face(const Node *input);

/* A field's value as a person sees it. A prompt such as "Select a country" is none. */
char *node_field_value(const Node *node);
/* Why that may not be its value, as a clause; or NULL. */
const char *node_field_doubt(const Node *node);
/* Whether it is a widget of several choices that shows the text as one of them. */
gboolean node_field_has_among_several(const Node *node, const char *text);
/* A native dropdown that is left on its prompt, which still counts as its value. */
gboolean node_field_shows_prompt(const Node *node);

/* YES if it is in the state, and NO if it is surely not. */
Support node_weigh_state(const Node *node, ControlState state);
