#include "runner/memory/variant.h"

#include "lib/base/text.h"
#include "runner/memory/holes.h"

#include <string.h>

#define MOST_OTHERS 30
#define LONGEST_OTHER_BYTES 60

typedef char *(*Recode)(const char *text, GHashTable *values);

static Variant *variant_recode(const Variant *variant, Recode recode, GHashTable *values) {
    Variant *copy = variant_new(element_new());
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        const char *text = variant->element->properties[property];
        /* A value that happens to be "button" or "email" does not stand in these. */
        gboolean is_markup =
            (property >= PROPERTY_ROLE && property <= PROPERTY_TYPE) || property >= PROPERTY_PATH;
        copy->element->properties[property] =
            text && !is_markup ? recode(text, values) : g_strdup(text);
    }
    copy->element->box = variant->element->box;
    copy->element->has_box = variant->element->has_box;
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    for (char **other = variant->others; *other; other++) {
        g_autofree char *name = recode(*other, values);
        g_strv_builder_add(others, name);
    }
    g_strfreev(copy->others);
    copy->others = g_strv_builder_end(others);
    copy->row = variant->row ? recode(variant->row, values) : NULL;
    copy->column = variant->column ? recode(variant->column, values) : NULL;
    copy->checksum = g_strdup(variant->checksum);
    copy->in_dialog = variant->in_dialog;
    copy->picture = g_strdup(variant->picture);
    return copy;
}

Variant *variant_fill(const Variant *variant, GHashTable *values) {
    return variant_recode(variant, holes_fill, values);
}

Element *variant_glance(const Node *node, GHashTable *values) {
    Element *element = element_new();
    g_autofree char *label = node_label(node);
    g_autofree char *name = holes_make(label, values);
    element_set(element, PROPERTY_NAME, name);
    element_set(element, PROPERTY_ROLE, *node->role ? node->role : "generic");
    return element;
}

static int by_nearness(gconstpointer a, gconstpointer b, gpointer node) {
    int index = (int)((const Node *)node)->index;
    return ABS((int)(*(Element *const *)a)->node->index - index) -
           ABS((int)(*(Element *const *)b)->node->index - index);
}

/* A nameless control is known by its icon. */
static const char *known_as(const Element *element) {
    const char *name = element->properties[PROPERTY_NAME];
    return name ? name : element->properties[PROPERTY_HINTS];
}

static GStrv list_others(const Survey *survey, const Node *node, Use use) {
    g_autoptr(GPtrArray) controls = survey_list(survey, use, FALSE);
    g_ptr_array_sort_with_data(controls, by_nearness, (gpointer)node);
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < controls->len && names->len < MOST_OTHERS; i++) {
        const Element *other = controls->pdata[i];
        const char *name = known_as(other);
        if (name && strlen(name) <= LONGEST_OTHER_BYTES && !node_contains(other->node, node) &&
            !node_contains(node, other->node) &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static gboolean takes_value(const Node *node) {
    return node_is_field(node) && !node_is_tickable(node);
}

/* A checkbox in a list of tasks is named after its task, which is data. */
static gboolean is_among_fields(const Node *node) {
    const Record *record = node_get_record(node);
    return record && record->collection->origin != FOUND_MARKED &&
           node_find_below(place_node(record->parts, 0)->parent, takes_value);
}

Variant *variant_record(const Snapshot *snapshot, const Node *node, Use use, GHashTable *values) {
    g_autoptr(Survey) survey = survey_new(snapshot);
    g_autoptr(Variant) seen = g_new0(Variant, 1);
    *seen = (Variant){survey_describe(survey, node), list_others(survey, node, use),
                      node_row_key(snapshot, node), node_is_in_dialog(snapshot, node)};
    /* In a form that is laid out as a table or list, the row's text is the field's own label. */
    const char *name = seen->element->properties[PROPERTY_NAME];
    gboolean is_labelled = use == USE_TYPE || use == USE_CHOOSE || use == USE_UPLOAD ||
                           (use == USE_TICK && is_among_fields(node));
    if (seen->row && name && is_labelled && g_str_has_prefix(seen->row, name))
        g_clear_pointer(&seen->row, g_free);
    return variant_recode(seen, holes_make, values);
}

const char *use_word(Use use) {
    static const char *const words[] = {
        [USE_READ] = "read", [USE_CLICK] = "click",   [USE_TYPE] = "type",
        [USE_TICK] = "tick", [USE_CHOOSE] = "choose", [USE_UPLOAD] = "upload"};
    return words[use];
}

static char *unchanged(const char *text, G_GNUC_UNUSED GHashTable *values) {
    return g_strdup(text);
}

Variant *variant_copy(const Variant *variant) {
    return variant_recode(variant, unchanged, NULL);
}

char *variant_describe(const Variant *variant) {
    char *const *properties = variant->element->properties;
    const char *role = properties[PROPERTY_ROLE], *name = properties[PROPERTY_NAME];
    GString *text = g_string_new(name ? "the " : "an unnamed ");
    g_string_append(text, g_str_equal(role, "generic") ? "element" : role);
    if (name)
        g_string_append_printf(text, " \"%s\"", name);
    if (variant->row)
        g_string_append_printf(text, " in the row with \"%s\"", variant->row);
    else if (variant->in_dialog)
        g_string_append(text, " in the dialog");
    else if (properties[PROPERTY_SECTION])
        g_string_append_printf(text, " under \"%s\"", properties[PROPERTY_SECTION]);
    return g_string_free(text, FALSE);
}
