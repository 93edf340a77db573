/* The words of hints.txt, and the only reading of class names. A `hint` names a section there. */
#pragma once

#include "lib/page/snapshot/node.h"

/* Whether its id or a class ends in one of the words: "todo-list" and "todoList" do in "list".
 * `node` may be NULL. */
gboolean node_is_styled_as(const Node *node, const char *words);
gboolean node_has_class(const Node *node, const char *words);

const char *hint_words(const char *hint);
/* node_is_styled_as with the hint's words. */
gboolean hint_in_class(const char *hint, const Node *node);
/* The same for any node from this one down to its core. */
gboolean hint_in_wrappers(const char *hint, const Node *node);
/* Whether a class gives it the state: "disabled", "is-disabled", "tab--disabled". */
gboolean hint_in_state(const char *hint, const Node *node);

/* Lent. */
const GRegex *hint_regex(const char *hint);
/* A NULL text does not match. */
gboolean hint_in_text(const char *hint, const char *text);
/* The same for the node's text, unless that is long. */
gboolean hint_in_node(const char *hint, const Node *node);
/* Whether the text speaks of the folded noun, or of a listed synonym. */
gboolean hint_names_noun(const char *text, const char *noun);
/* Whether a pattern, or the noun, is anywhere in its classes. */
gboolean hint_in_classes(const char *hint, const Node *node);
gboolean hint_class_mentions(const Node *node, const char *noun);
