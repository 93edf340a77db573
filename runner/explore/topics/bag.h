/* A field and its surroundings as a bag of words. Training reads the very same bags. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

/* A text input, a textarea or a select. */
gboolean field_may_have_topic(const Node *node);
/* The form, or the part of the page that acts as one. */
const Node *field_find_form(const Snapshot *snapshot, const Node *field);
/* The fields that may have a topic in `form`, near `field` and shown as it is. Lent Nodes. */
GPtrArray *field_list_siblings(const Snapshot *snapshot, const Node *form, const Node *field);
/* Its label, else the text just before it. */
char *field_caption(const Snapshot *snapshot, const Node *field);
gboolean field_is_password(const Node *field);
/* Whether its caption or attributes hold a concept of vocabulary.txt. */
gboolean field_mentions(const Snapshot *snapshot, const Node *field, const char *concept);

/* The concepts in a name, in order. Lent strings. */
GPtrArray *name_concepts(const char *name);

/* Sets of strings: what tells the field's topic, and what tells the purpose of its form. */
GHashTable *field_features(const Snapshot *snapshot, const Node *field);
GHashTable *form_features(const Snapshot *snapshot, const Node *field);
