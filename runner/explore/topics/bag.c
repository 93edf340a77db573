#include "runner/explore/topics/bag.h"

#include "lib/base/each.h"
#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/explore/topics/lexicon.h"

#include <stdlib.h>

/* Context is looked for within this many nodes, so that a huge page costs no more. */
#define REACH 1500
#define CAPTION_REACH 25
#define HEADING_REACH 12
#define MOST_SIBLINGS 24
#define SHORT_CAPTION 20
#define LONGEST_TEXT 80
#define LETTER "\\pL"

extern const char topic_vocabulary[];

static const Lexicon *lexicon(void) {
    static const Lexicon *parsed;
    if (!parsed)
        parsed = lexicon_new(topic_vocabulary);
    return parsed;
}

static const char *attribute(const Node *node, const char *name) {
    const char *value = node_attribute(node, name);
    return value ? value : "";
}

static gboolean has_type(const Node *node, const char *type) {
    return node_has_tag(node, "input") && word_is_among(node_attribute(node, "type"), type);
}

gboolean field_is_password(const Node *field) {
    return has_type(field, "password");
}

gboolean field_may_have_topic(const Node *node) {
    return node_has_tag(node, "input textarea select") &&
           !has_type(node, "hidden submit button reset image file radio range color checkbox");
}

static guint reach_start(const Node *form, const Node *field) {
    return MAX(form->index, field->index > REACH ? field->index - REACH : 0);
}

static guint reach_end(const Node *form, const Node *field) {
    return MIN(form->end, field->index + REACH);
}

static gboolean shown_alike(const Node *node, const Node *field) {
    return (node->flags & NODE_RENDERED) || !(field->flags & NODE_RENDERED);
}

/* Whether it has several fields and ends in a button, as a form does. */
static gboolean acts_as_form(const Snapshot *snapshot, const Node *part, const Node *field,
                             gboolean needs_password) {
    guint fields = 0;
    gboolean password = FALSE, closed = FALSE;
    for (guint i = reach_start(part, field); i < reach_end(part, field); i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (field_may_have_topic(node)) {
            fields++;
            password |= field_is_password(node);
            closed = FALSE;
        } else if (node_has_role(node, "button")) {
            /* A button right beside the field, such as "Show", belongs to the field alone. */
            closed |= has_type(node, "submit") || node->parent == part ||
                      (*node->name && node->parent != field->parent);
        }
    }
    return fields > 1 && closed && (password || !needs_password);
}

const Node *field_find_form(const Snapshot *snapshot, const Node *field) {
    const Node *outer = field;
    while (outer->parent && !node_has_tag(outer, "form body") && !node_has_role(outer, "dialog"))
        outer = outer->parent;
    /* Some frameworks wrap a whole page, sign-in and sign-up alike, in one form element. */
    for (const Node *part = field->parent; part && part != outer; part = part->parent)
        if (acts_as_form(snapshot, part, field, node_has_tag(outer, "form")))
            return part;
    return outer;
}

GPtrArray *field_list_siblings(const Snapshot *snapshot, const Node *form, const Node *field) {
    GPtrArray *fields = g_ptr_array_new();
    for (guint i = reach_start(form, field); i < reach_end(form, field); i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (field_may_have_topic(node) && shown_alike(node, field))
            g_ptr_array_add(fields, (gpointer)node);
    }
    return fields;
}

/* With `past_fields`, the text that heads a run of fields, such as day, month and year. */
static char *text_before(const Snapshot *snapshot, const Node *field, gboolean past_fields) {
    guint budget = CAPTION_REACH;
    for (guint i = field->index; i-- > 0 && budget;) {
        const Node *node = snapshot_node(snapshot, i);
        const Node *holder = node_has_tag(node, "#text") && node->parent ? node->parent : node;
        if (node_has_tag(holder, "option select optgroup")) {
            if (!past_fields)
                break;
            continue;
        }
        if (node_has_tag(node, "form") || (field_may_have_topic(node) && !past_fields))
            break;
        if (words_match(LETTER, node->text) && shown_alike(holder, field))
            return text_shorten(node->text, LONGEST_TEXT);
        budget--;
    }
    return g_strdup("");
}

char *field_caption(const Snapshot *snapshot, const Node *field) {
    return words_match(LETTER, field->name) ? text_shorten(field->name, LONGEST_TEXT)
                                            : text_before(snapshot, field, FALSE);
}

static void add(GHashTable *bag, const char *prefix, const char *word) {
    g_hash_table_add(bag, g_strconcat(prefix, word, NULL));
}

static void add_count(GHashTable *bag, const char *prefix, guint count) {
    g_hash_table_add(bag,
                     g_strdup_printf("%s%u", prefix, count < 4 ? count : g_bit_storage(count) + 1));
}

static GPtrArray *find_concepts(const char *text, gboolean identifier) {
    g_auto(GStrv) words = lexicon_split(text);
    return lexicon_find(lexicon(), words, identifier);
}

static void add_concepts(GHashTable *bag, const char *prefix, const char *text, gboolean is_code) {
    g_autoptr(GPtrArray) concepts = find_concepts(text, is_code);
    FOR_EACH (const char, concept, concepts)
        add(bag, prefix, concept);
}

static void add_words(GHashTable *bag, const char *prefix, const char *text) {
    g_auto(GStrv) words = lexicon_split(text);
    for (char **word = words; *word; word++)
        if (!g_ascii_isdigit(**word) || strlen(*word) == 1)
            add(bag, prefix, *word);
}

/* Of "user[address][city]" or "billing$city", the last part. An id mostly repeats such a path. */
static char *identifiers(const Node *node) {
    g_auto(GStrv) parts = g_strsplit_set(attribute(node, "name"), "[]$:.", -1);
    for (guint i = g_strv_length(parts); i-- > 1;)
        if (words_match(LETTER, parts[i]) && !g_str_equal(parts[i], "value"))
            return g_strdup(parts[i]);
    return g_strjoin(" ", attribute(node, "id"), attribute(node, "name"), NULL);
}

static char *hints(const Node *field) {
    g_autofree char *all =
        g_strjoin(" ", attribute(field, "placeholder"), attribute(field, "title"),
                  attribute(field, "aria-label"), NULL);
    return text_shorten(all, LONGEST_TEXT);
}

static void add_field_concepts(GHashTable *bag, const char *prefix, const Snapshot *snapshot,
                               const Node *field) {
    g_autofree char *caption = field_caption(snapshot, field);
    g_autofree char *names = identifiers(field);
    add_concepts(bag, prefix, caption, FALSE);
    add_concepts(bag, prefix, attribute(field, "placeholder"), FALSE);
    add_concepts(bag, prefix, names, TRUE);
    if (field_is_password(field))
        add(bag, prefix, "password");
    if (has_type(field, "email"))
        add(bag, prefix, "email");
    if (has_type(field, "tel"))
        add(bag, prefix, "phone");
}

static GHashTable *bag_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

gboolean field_mentions(const Snapshot *snapshot, const Node *field, const char *concept) {
    g_autoptr(GHashTable) bag = bag_new();
    add_field_concepts(bag, "", snapshot, field);
    return g_hash_table_contains(bag, concept);
}

static void add_options(GHashTable *bag, const Snapshot *snapshot, const Node *select) {
    guint seen = 0;
    for (guint i = select->index; i < select->end && seen < 4; i++) {
        const Node *option = snapshot_node(snapshot, i);
        if (!node_has_tag(option, "option"))
            continue;
        if (seen++ == 0)
            add_concepts(bag, "~", option->name, FALSE);
        add_words(bag, "option:", option->name);
        if (strtol(option->name, NULL, 10) > 1900)
            add(bag, "~", "year");
    }
}

static void add_own(GHashTable *bag, const Snapshot *snapshot, const Node *field) {
    g_autofree char *caption = field_caption(snapshot, field);
    g_autofree char *names = identifiers(field);
    g_autofree char *hint = hints(field);
    g_autofree char *type = g_ascii_strdown(attribute(field, "type"), -1);
    add(bag, "tag:", field->tag);
    add_words(bag, "type:", *type || !node_has_tag(field, "input") ? type : "text");
    add_field_concepts(bag, "~", snapshot, field);
    add_concepts(bag, "caption~", caption, FALSE);
    add_concepts(bag, "hint~", hint, FALSE);
    add_concepts(bag, "name~", names, TRUE);
    add_concepts(bag, "class~", attribute(field, "class"), TRUE);
    add_concepts(bag, "path~", attribute(field, "name"), TRUE);
    add_concepts(bag, "path~", attribute(field, "id"), TRUE);
    g_autoptr(GPtrArray) named = find_concepts(names, TRUE), said = name_concepts(caption);
    /* In "billing_address_city" the last concept is the field's own; the others are its owners'. */
    if (named->len)
        add(bag, "last~", named->pdata[named->len - 1]);
    /* A caption that is nothing but one concept is far surer than a sentence that mentions it. */
    if (said->len == 1 && g_utf8_strlen(caption, -1) <= SHORT_CAPTION)
        add(bag, "sole~", said->pdata[0]);
    add_words(bag, "", caption);
    add_words(bag, "", hint);
    add_words(bag, "", names);
    if (strchr(hint, '@'))
        add(bag, "hint~", "email");
    if (node_attribute(field, "maxlength"))
        add_count(bag, "length:", (guint)strtoul(attribute(field, "maxlength"), NULL, 10));
    if (node_has_tag(field, "select"))
        add_options(bag, snapshot, field);
    if (!words_match(LETTER, caption)) {
        g_autofree char *shared = text_before(snapshot, field, TRUE);
        add_concepts(bag, "shared~", shared, FALSE);
    }
}

static void add_form(GHashTable *bag, const Snapshot *snapshot, const Node *form, const Node *field,
                     const GPtrArray *fields) {
    guint passwords = 0;
    for (guint i = 0; i < fields->len; i++)
        passwords += field_is_password(fields->pdata[i]);
    add_count(bag, "fields:", fields->len);
    add_count(bag, "passwords:", passwords);
    g_autofree char *names = g_strjoin(" ", attribute(form, "id"), attribute(form, "name"),
                                       attribute(form, "class"), attribute(form, "role"), NULL);
    add_concepts(bag, "form~", names, TRUE);
    for (guint i = reach_start(form, field); i < reach_end(form, field); i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (node_has_role(node, "button") && shown_alike(node, field))
            add_concepts(bag, "button~", node->name, FALSE);
    }
}

/* A linear model cannot see by itself that "name" beside "surname" is a given name. */
static void add_pairs(GHashTable *bag, const Snapshot *snapshot, const Node *field,
                      const GPtrArray *fields) {
    static const char *const pairs[][2] = {
        {"~name", "other~family"},
        {"~name", "other~given"},
        {"~name", "other~user"},
        {"~name", "other~email"},
        {"~name", "other~password"},
        {"~name", "~thing"},
        {"~name", "~account"},
        {"~nick", "other~user"},
        {"~street", "before~street"},
        {"~street", "before~line1"},
        {"~birth", "~day"},
        {"~birth", "~month"},
        {"~birth", "~year"},
        {"~expiry", "~month"},
        {"~expiry", "~year"},
        {"~user", "~email"},
        {"~user", "other~email"},
        {"~email", "other~user"},
        {"~security", "other~cardnumber"},
        {"~expiry", "other~cardnumber"},
        {"~month", "other~cardnumber"},
        {"~year", "other~cardnumber"},
    };
    g_autoptr(GHashTable) others = bag_new();
    for (guint i = 0; i < MIN(fields->len, MOST_SIBLINGS); i++)
        if (fields->pdata[i] != field)
            add_field_concepts(others, "other~", snapshot, fields->pdata[i]);
    for (guint i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (g_hash_table_contains(bag, pairs[i][0]) &&
            (g_hash_table_contains(bag, pairs[i][1]) || g_hash_table_contains(others, pairs[i][1])))
            add(bag, pairs[i][0], pairs[i][1]);
}

GHashTable *field_features(const Snapshot *snapshot, const Node *field) {
    GHashTable *bag = bag_new();
    const Node *form = field_find_form(snapshot, field);
    g_autoptr(GPtrArray) fields = field_list_siblings(snapshot, form, field);
    add_own(bag, snapshot, field);
    add_form(bag, snapshot, form, field, fields);
    guint place = 0;
    g_ptr_array_find(fields, field, &place);
    if (place > 0)
        add_field_concepts(bag, "before~", snapshot, fields->pdata[place - 1]);
    if (place + 1 < fields->len)
        add_field_concepts(bag, "after~", snapshot, fields->pdata[place + 1]);
    add_pairs(bag, snapshot, field, fields);
    return bag;
}

GHashTable *form_features(const Snapshot *snapshot, const Node *field) {
    GHashTable *bag = bag_new();
    const Node *form = field_find_form(snapshot, field);
    g_autoptr(GPtrArray) fields = field_list_siblings(snapshot, form, field);
    add_form(bag, snapshot, form, field, fields);
    for (guint i = 0; i < MIN(fields->len, MOST_SIBLINGS); i++)
        add_field_concepts(bag, "field~", snapshot, fields->pdata[i]);
    guint start = reach_start(form, field);
    for (guint i = start - MIN(start, HEADING_REACH); i < reach_end(form, field); i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (!node->parent || !shown_alike(node->parent, field))
            continue;
        if (g_str_equal(node->parent->role, "heading") || node_has_tag(node->parent, "legend"))
            add_concepts(bag, "button~", node->text, FALSE);
        else if (i >= start)
            add_concepts(bag, "text~", node->text, FALSE);
    }
    return bag;
}

GPtrArray *name_concepts(const char *name) {
    return find_concepts(name, FALSE);
}
