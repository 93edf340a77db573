#include "runner/memory/survey.h"

#include "lib/base/text.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/node.h"

#include <math.h>
#include <string.h>

#define NEIGHBOURS_A_SIDE 2
#define LONGEST_TEXT_BYTES 60
/* Icons are near the top of a control. */
#define MOST_ICON_NODES 8
/* A longer query is likely to hold a token. */
#define LONGEST_QUERY 24

typedef struct {
    guint place;         /* among the siblings with its tag, from 1 */
    guint texts_before;  /* how many of Survey.texts come before it */
    const Node *heading; /* the last one before it */
} Standing;

struct Survey {
    const Snapshot *snapshot;
    Standing *standings; /* by index, and one past the last node */
    GPtrArray *texts;    /* Node: the visible texts that can be neighbours */
    const Node *modal;
    char *origin;
};

static gboolean is_words(const Node *node) {
    if (!node_is_text(node) || !(node->flags & NODE_VISIBLE))
        return FALSE;
    for (const char *at = node->text; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            return TRUE;
    return FALSE;
}

static void number_children(Survey *survey, const Node *parent, GHashTable *counts) {
    g_hash_table_remove_all(counts);
    NODE_FOR_EACH_CHILD (child, parent) {
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(counts, child->tag)) + 1;
        g_hash_table_insert(counts, (gpointer)child->tag, GUINT_TO_POINTER(place));
        survey->standings[child->index].place = place;
    }
}

static char *origin_of(const char *url) {
    const char *host = strstr(url, "://");
    return host ? g_strndup(url, (gsize)(host + 3 - url) + strcspn(host + 3, "/?#"))
                : g_strdup(url);
}

Survey *survey_new(const Snapshot *snapshot) {
    Survey *survey = g_new0(Survey, 1);
    *survey = (Survey){snapshot, g_new0(Standing, snapshot->nodes->len + 1), g_ptr_array_new(),
                       .origin = origin_of(snapshot->url)};
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const Node *heading = NULL;
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        survey->standings[i].texts_before = survey->texts->len;
        survey->standings[i].heading = heading;
        if (node->first_child && node->first_child->next_sibling)
            number_children(survey, node, counts);
        /* Figures and dates differ from run to run. */
        if (is_words(node) && !strpbrk(node->text, "0123456789"))
            g_ptr_array_add(survey->texts, (gpointer)node);
        if (!(node->flags & NODE_VISIBLE))
            continue;
        if (g_str_equal(node->role, "heading") || g_str_equal(node->tag, "legend"))
            heading = node;
        if (node->flags & NODE_MODAL)
            survey->modal = node;
    }
    survey->standings[snapshot->nodes->len].texts_before = survey->texts->len;
    return survey;
}

void survey_free(Survey *survey) {
    g_free(survey->standings);
    g_ptr_array_unref(survey->texts);
    g_free(survey->origin);
    g_free(survey);
}

static void append_word(GString *text, const char *word) {
    if (text_is_empty(word))
        return;
    if (text->len)
        g_string_append_c(text, ' ');
    g_string_append(text, word);
}

static void append_path(const Survey *survey, const Node *node, GString *path) {
    if (node->parent)
        append_path(survey, node->parent, path);
    char place[16];
    g_snprintf(place, sizeof place, "[%u]", MAX(survey->standings[node->index].place, 1));
    g_string_append(g_string_append(g_string_append_c(path, '/'), node->tag), place);
}

static void append_neighbours(const Survey *survey, const Node *node, GString *text) {
    guint before = survey->standings[node->index].texts_before;
    guint after = survey->standings[node->end].texts_before;
    guint last = MIN(after + NEIGHBOURS_A_SIDE, survey->texts->len);
    for (guint i = before - MIN(before, NEIGHBOURS_A_SIDE); i < last; i++) {
        if (i == before)
            i = after;
        const Node *neighbour = i < last ? survey->texts->pdata[i] : NULL;
        /* Left out rather than cut, so that no part of a secret is kept. */
        if (neighbour && strlen(neighbour->text) <= LONGEST_TEXT_BYTES)
            append_word(text, neighbour->text);
    }
}

static void append_file_name(GString *text, const char *address) {
    if (!address || g_str_has_prefix(address, "data:"))
        return;
    const char *start = address + strlen(address);
    while (start > address && !strchr("/#", start[-1]))
        start--;
    g_autofree char *name = g_strndup(start, strcspn(start, ".?"));
    append_word(text, name);
}

static void append_hints(const Survey *survey, const Node *node, GString *text) {
    static const char *const telling[] = {"placeholder", "title",       "autocomplete",
                                          "alt",         "data-action", "data-icon",
                                          "data-lucide", "data-tooltip"};
    for (guint i = node->index; i < MIN(node->end, node->index + MOST_ICON_NODES); i++) {
        const Node *part = survey->snapshot->nodes->pdata[i];
        if (node_is_text(part))
            continue;
        for (guint j = 0; j < G_N_ELEMENTS(telling); j++)
            append_word(text, node_attribute(part, telling[j]));
        if (part == node)
            continue;
        if (!part->first_child || g_str_equal(part->tag, "svg"))
            append_word(text, node_attribute(part, "class"));
        append_file_name(text, node_attribute(part, "src"));
        append_file_name(text, node_attribute(part, "href"));
    }
}

/* With no host of the app's own, which differs between environments. */
static void append_address(const Survey *survey, const Node *node, GString *text) {
    const char *address = node_attribute(node, "href");
    if (!address)
        return;
    if (g_str_has_prefix(address, survey->origin))
        address += strlen(survey->origin);
    gsize path = strcspn(address, "?");
    g_string_append_len(text, address, strlen(address + path) > LONGEST_QUERY ? (gssize)path : -1);
}

static const char *test_id_of(const Node *node) {
    static const char *const names[] = {"data-testid", "data-test-id", "data-test", "data-cy",
                                        "data-qa"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (node_attribute(node, names[i]))
            return node_attribute(node, names[i]);
    return NULL;
}

Element *survey_describe(const Survey *survey, const Node *node) {
    static const struct {
        Property property;
        void (*append)(const Survey *survey, const Node *node, GString *text);
    } composed[] = {{PROPERTY_PATH, append_path},
                    {PROPERTY_NEIGHBOURS, append_neighbours},
                    {PROPERTY_HINTS, append_hints},
                    {PROPERTY_ADDRESS, append_address}};
    const Snapshot *snapshot = survey->snapshot;
    Element *element = element_new();
    element->node = node;
    element->properties[PROPERTY_NAME] = node_label(node);
    if (!*element->properties[PROPERTY_NAME])
        element_set(element, PROPERTY_NAME, NULL);
    element_set(element, PROPERTY_ROLE, *node->role ? node->role : "generic");
    element_set(element, PROPERTY_TAG, node->tag);
    element_set(element, PROPERTY_TYPE, node_attribute(node, "type"));
    element_set(element, PROPERTY_ID, node_attribute(node, "id"));
    element_set(element, PROPERTY_TEST_ID, test_id_of(node));
    element_set(element, PROPERTY_FIELD_NAME, node_attribute(node, "name"));
    element_set(element, PROPERTY_CLASSES, node_attribute(node, "class"));
    element_set(element, PROPERTY_LANGUAGE, snapshot->language);
    const Node *heading = survey->standings[node->index].heading;
    g_autofree char *section = heading && !*heading->name ? node_text(heading) : NULL;
    element_set(element, PROPERTY_SECTION, section || !heading ? section : heading->name);
    g_autoptr(GString) text = g_string_sized_new(200);
    for (guint i = 0; i < G_N_ELEMENTS(composed); i++) {
        composed[i].append(survey, node, g_string_truncate(text, 0));
        element_set(element, composed[i].property, text->str);
    }
    element->has_box = node->box.width > 0;
    element->box =
        (Box){round(node->box.x + snapshot->viewport.x), round(node->box.y + snapshot->viewport.y),
              round(node->box.width), round(node->box.height)};
    return element;
}

GPtrArray *survey_list(const Survey *survey, Use use, gboolean hidden) {
    GPtrArray *elements = g_ptr_array_new_with_free_func((GDestroyNotify)element_free);
    const GPtrArray *nodes = survey->snapshot->nodes;
    guint end = survey->modal ? survey->modal->end : nodes->len;
    for (guint i = survey->modal ? survey->modal->index : 0; i < end; i++) {
        const Node *node = nodes->pdata[i];
        if (node_is_text(node) || (use == USE_CLICK && !(node->flags & NODE_CLICKABLE)))
            continue;
        gboolean in_sight = (node->flags & (NODE_VISIBLE | NODE_FRONTED)) != 0;
        if (in_sight != hidden && node_can(node, use))
            g_ptr_array_add(elements, survey_describe(survey, node));
    }
    return elements;
}

gboolean node_is_in_dialog(const Snapshot *snapshot, const Node *node) {
    const Node *dialog = snapshot_find_dialog(snapshot);
    return dialog && node_contains(dialog, node);
}

static gboolean holds_data(const Node *row) {
    static const char *const chrome[] = {"navigation",  "menu",          "menubar",
                                         "tablist",     "toolbar",       "banner",
                                         "contentinfo", "complementary", NULL};
    for (const Node *outer = row; outer; outer = outer->parent)
        if (g_strv_contains(chrome, outer->role))
            return FALSE;
    return TRUE;
}

static gboolean is_in_button(const Node *node, const Node *row) {
    for (; node != row; node = node->parent)
        if (g_str_equal(node->role, "button") || g_str_equal(node->role, "menuitem"))
            return TRUE;
    return FALSE;
}

static gboolean has_letters(const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalpha(g_utf8_get_char(text)))
            return TRUE;
    return FALSE;
}

char *node_row_key(const Snapshot *snapshot, const Node *node) {
    const Node *row = node_find_row(node);
    if (!row || !holds_data(row))
        return NULL;
    const Node *first = NULL, *first_named = NULL;
    gboolean has_more = g_str_equal(row->role, "row");
    for (guint i = row->index; i < row->end; i++) {
        const Node *part = snapshot->nodes->pdata[i];
        if (!is_words(part) || is_in_button(part, row))
            continue;
        first = first ? first : part;
        if (!first_named && has_letters(part->text))
            first_named = part;
        has_more |= !node_contains(node, part);
    }
    /* A list item that holds nothing but the control is layout. */
    return first && has_more ? text_squeeze((first_named ? first_named : first)->text) : NULL;
}

gboolean node_is_in_record(const Node *node) {
    g_autofree char *key = node_row_key(node->snapshot, node);
    return key != NULL;
}
