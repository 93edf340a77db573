#include "audit/layout.h"

#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"

#define QUOTED_CHARACTERS 40
#define SELECTOR_STEPS 3

static const struct {
    const char *word;
    Traits trait;
} trait_words[] = {
    {"relative", IS_RELATIVE},
    {"absolute", IS_ABSOLUTE},
    {"fixed", IS_FIXED},
    {"sticky", IS_STICKY},
    {"inline", IS_INLINE},
    {"blended", IS_BLENDED},
    {"pulled", IS_PULLED},
    {"sunk", IS_SUNK},
    {"nudged", IS_NUDGED},
    {"inline-block", IS_INLINE_BLOCK},
    {"transformed", IS_TRANSFORMED},
    {"turned", IS_TURNED},
    {"moving", IS_MOVING},
    {"untouchable", IS_UNTOUCHABLE},
    {"modal", IS_MODAL},
    {"top-layer", IS_TOP_LAYER},
    {"transparent", IS_TRANSPARENT},
    {"faint", IS_FAINT},
    {"invisible", IS_INVISIBLE},
    {"opaque", IS_OPAQUE},
    {"filled", IS_FILLED},
    {"pictured", IS_PICTURED},
    {"bordered", IS_BORDERED},
    {"raised", IS_RAISED},
    {"media", IS_MEDIA},
    {"button", IS_BUTTON},
    {"link", IS_LINK},
    {"field", IS_FIELD},
    {"withdrawn", IS_WITHDRAWN},
    {"broken", IS_BROKEN},
    {"clamped", IS_CLAMPED},
    {"ellipsis", HAS_ELLIPSIS},
    {"fades", HAS_FADE},
    {"anchors-fixed", ANCHORS_FIXED},
    {"submits", SUBMITS},
    {"expands", EXPANDS},
    {"hidden-x", HIDES(AXIS_X)},
    {"hidden-y", HIDES(AXIS_Y)},
    {"scroll-x", SCROLLS(AXIS_X)},
    {"scroll-y", SCROLLS(AXIS_Y)},
};

static Traits read_traits(const char *words) {
    Traits traits = 0;
    while (*words) {
        size_t length = strcspn(words, " ");
        for (gsize i = 0; i < G_N_ELEMENTS(trait_words); i++)
            if (strncmp(trait_words[i].word, words, length) == 0 && !trait_words[i].word[length])
                traits |= trait_words[i].trait;
        words += length + (words[length] == ' ');
    }
    return traits;
}

static void read_four(const cJSON *array, double numbers[4]) {
    const cJSON *item = cJSON_IsArray(array) ? array->child : NULL;
    for (int i = 0; i < 4; i++, item = item ? item->next : NULL)
        numbers[i] = item ? item->valuedouble : 0;
}

static Area read_area(const cJSON *array) {
    double n[4];
    read_four(array, n);
    return (Area){{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
}

static void read_shape(Shape *shape, const cJSON *facts) {
    double beyond[4];
    read_four(json_get(facts, "beyond"), beyond);
    const cJSON *lines = json_get(facts, "lines"), *line = NULL;
    *shape = (Shape){
        .ref = (int)json_number(facts, "ref"),
        .tag = json_text(facts, "tag"),
        .label = json_text(facts, "label"),
        .names = json_text(facts, "names"),
        .text = json_text(facts, "text"),
        .title = json_text(facts, "title"),
        .traits = read_traits(json_text(facts, "traits")),
        .box = read_area(json_get(facts, "box")),
        .port = read_area(json_get(facts, "port")),
        .before = {beyond[0], beyond[2]},
        .after = {beyond[1], beyond[3]},
        .lines = g_new(Area, cJSON_GetArraySize(lines)),
        .font_size = json_number(facts, "font"),
        .stretch = json_number(facts, "stretch"),
    };
    cJSON_ArrayForEach (line, lines)
        shape->lines[shape->line_count++] = read_area(line);
}

/* CSS's containing block: a box that is out of the flow escapes the ancestors up to it. */
static const Shape *find_holder(const Shape *shape, const Shape *root) {
    if (shape->traits & IS_TOP_LAYER)
        return shape->traits & IS_FIXED ? NULL : root;
    if (shape->traits & IS_FIXED)
        return shape_closest(shape->parent, ANCHORS_FIXED, root);
    if (!(shape->traits & IS_ABSOLUTE))
        return shape->parent;
    Traits anchors = ANCHORS_FIXED | IS_OUT_OF_FLOW | IS_RELATIVE | IS_STICKY;
    const Shape *anchor = shape_closest(shape->parent, anchors, root);
    return anchor ? anchor : root;
}

static void link_shape(Layout *layout, Shape *shape, guint index, Shape *parent) {
    shape->index = index;
    shape->end = index + 1;
    shape->parent = parent;
    shape->lineage = shape->traits | (parent ? parent->lineage : 0);
    if (parent) {
        shape->holder = find_holder(shape, layout->shapes);
        shape->pinned = shape->holder ? shape->holder->pinned : shape;
    }
    for (const Shape *above = parent; above; above = above->parent)
        layout->shapes[above->index].end = index + 1;
    g_hash_table_insert(layout->by_ref, GINT_TO_POINTER(shape->ref), shape);
}

static gboolean has_content(const Shape *outer) {
    SHAPE_FOR_EACH_WITHIN (shape, outer)
        if (shape_shows_text(shape) || (shape->traits & (IS_MEDIA | IS_BUTTON | IS_FIELD)))
            return TRUE;
    return FALSE;
}

static gboolean is_veil(const Layout *layout, const Shape *shape) {
    gboolean is_on_page = (shape->traits & IS_ABSOLUTE) && !(shape->traits & IS_OPAQUE) &&
                          shape->parent && shape->parent->parent == layout->shapes;
    return (shape->pinned || is_on_page) && (shape->traits & IS_FILLED) && shape_is_shown(shape) &&
           area_share_in(layout->screen, shape->box) > 0.9;
}

/* `stack` is what lies at one point, the topmost first. If it has a backdrop that covers other
 * content, the layers from there up are added to `front`. */
static void find_layers_over_veil(const Layout *layout, const cJSON *stack, GPtrArray *front) {
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    const Shape *veil = NULL;
    const cJSON *ref = NULL;
    cJSON_ArrayForEach (ref, stack) {
        const Shape *shape = layout_find(layout, ref->valueint);
        /* A fixed background has the page itself on top of it. */
        if (shape && !(shape->lineage & (IS_OUT_OF_FLOW | IS_RELATIVE)))
            break;
        if (!shape)
            continue;
        if (shape->pinned || (shape->traits & IS_ABSOLUTE))
            g_ptr_array_add(layers, (gpointer)(shape->pinned ? shape->pinned : shape));
        if (is_veil(layout, shape) && !(shape->traits & IS_SUNK)) {
            veil = shape;
            break;
        }
    }
    for (guint i = 0; veil && i < layers->len; i++)
        if (has_content(layers->pdata[i]))
            g_ptr_array_add(front, layers->pdata[i]);
}

static void mark_what_is_behind(Layout *layout) {
    g_autoptr(GPtrArray) front = g_ptr_array_new();
    const cJSON *stack = NULL;
    cJSON_ArrayForEach (stack, json_get(layout->facts, "stacks"))
        find_layers_over_veil(layout, stack, front);
    LAYOUT_FOR_EACH (shape, layout)
        if ((shape->traits & IS_MODAL) && shape_is_shown(shape) && has_content(shape) &&
            area_surface(area_common(shape->box, layout->screen)) > 0)
            g_ptr_array_add(front, (gpointer)shape);
    for (guint i = 0; front->len > 0 && i < layout->count; i++) {
        Shape *shape = &layout->shapes[i];
        shape->behind = TRUE;
        for (guint j = 0; j < front->len; j++)
            shape->behind &= !shape_contains(front->pdata[j], shape);
    }
}

Layout *layout_parse(const char *json, GError **error) {
    g_autoptr(Layout) layout = g_new0(Layout, 1);
    layout->by_ref = g_hash_table_new(NULL, NULL);
    layout->facts = json_parse(json, strlen(json), error);
    if (!layout->facts)
        return NULL;
    /* Before any text is shortened, which could leave half of a secret unrecognised. */
    if (secrets_any())
        secrets_mask_json(layout->facts);
    layout->screen.to[AXIS_X] = json_number(layout->facts, "width");
    layout->screen.to[AXIS_Y] = json_number(layout->facts, "height");
    const cJSON *shapes = json_get(layout->facts, "shapes"), *facts = NULL;
    layout->shapes = g_new0(Shape, cJSON_GetArraySize(shapes));
    cJSON_ArrayForEach (facts, shapes) {
        guint index = layout->count;
        double parent = json_number(facts, "parent");
        if (index > 0 && !(parent >= 0 && parent < index)) {
            rb_fail(error, RB_ERROR_FAILED, "the page's layout is not a tree");
            return NULL;
        }
        Shape *shape = &layout->shapes[layout->count++];
        read_shape(shape, facts);
        link_shape(layout, shape, index, index > 0 ? &layout->shapes[(guint)parent] : NULL);
    }
    mark_what_is_behind(layout);
    return g_steal_pointer(&layout);
}

void layout_free(Layout *layout) {
    for (guint i = 0; i < layout->count; i++)
        g_free(layout->shapes[i].lines);
    g_free(layout->shapes);
    g_hash_table_unref(layout->by_ref);
    cJSON_Delete(layout->facts);
    g_free(layout);
}

const Shape *layout_find(const Layout *layout, int ref) {
    return g_hash_table_lookup(layout->by_ref, GINT_TO_POINTER(ref));
}

gboolean shape_contains(const Shape *outer, const Shape *inner) {
    return outer->index <= inner->index && inner->index < outer->end;
}

const Shape *shape_common_ancestor(const Shape *a, const Shape *b) {
    while (!shape_contains(a, b))
        a = a->parent;
    return a;
}

const Shape *shape_closest(const Shape *shape, Traits traits, const Shape *limit) {
    for (; shape && shape != limit && (shape->lineage & traits); shape = shape->parent)
        if (shape->traits & traits)
            return shape;
    return NULL;
}

gboolean shape_is_shown(const Shape *shape) {
    return !shape->behind && !(shape->lineage & IS_TRANSPARENT) && !(shape->traits & IS_INVISIBLE);
}

gboolean shape_shows_text(const Shape *shape) {
    return shape->line_count > 0 && shape->font_size >= 4 && shape_is_shown(shape);
}

gboolean shape_is_action(const Shape *shape) {
    if (area_size(shape->box, AXIS_X) < 4 || area_size(shape->box, AXIS_Y) < 4)
        return FALSE;
    gboolean is_button_sized = area_size(shape->box, AXIS_Y) < 120;
    return (shape->traits & IS_BUTTON) ||
           ((shape->traits & IS_LINK) && (shape->traits & IS_PAINTED) && is_button_sized);
}

gboolean shape_is_object(const Shape *shape) {
    gboolean is_drawn_button = shape_is_action(shape) && (shape->traits & IS_PAINTED);
    return MIN(area_size(shape->box, AXIS_X), area_size(shape->box, AXIS_Y)) >= 16 &&
           (is_drawn_button || (shape->traits & IS_FIELD) || g_str_equal(shape->tag, "img"));
}

Area shape_text_area(const Shape *shape) {
    Area area = shape->line_count > 0 ? shape->lines[0] : shape->box;
    for (guint i = 1; i < shape->line_count; i++)
        area = area_around(area, shape->lines[i]);
    return area;
}

char *shape_words(const Shape *outer) {
    g_autoptr(GString) words = g_string_new(NULL);
    SHAPE_FOR_EACH_WITHIN (shape, outer)
        if (*shape->text && words->len < 8 * QUOTED_CHARACTERS)
            g_string_append_printf(words, " %s", shape->text);
    return text_squeeze(words->len > 0 ? words->str : outer->title);
}

char *shape_describe(const Shape *shape) {
    g_autofree char *words = *shape->text ? text_squeeze(shape->text) : shape_words(shape);
    g_autofree char *start = text_shorten(words, QUOTED_CHARACTERS);
    /* Counts and icon glyphs alone do not tell a reader what is meant. */
    gboolean is_telling = *shape->text || g_regex_match_simple("\\pL", start, 0, 0);
    return is_telling ? g_strdup_printf("\"%s\"", start) : g_strdup(shape->label);
}

char *shape_selector(const Shape *shape) {
    GString *selector = g_string_new(shape->label);
    gboolean is_named = strpbrk(shape->label, ".#") != NULL;
    /* Bare tags say little, so the path goes on until it has a name. The body's classes are the
     * state of the page. */
    for (int steps = 1; shape->parent && shape->parent->parent && shape->parent->parent->parent &&
                        !strchr(shape->label, '#') && (steps < SELECTOR_STEPS || !is_named);
         steps++) {
        shape = shape->parent;
        is_named |= strpbrk(shape->label, ".#") != NULL;
        g_string_prepend(g_string_prepend(selector, " > "), shape->label);
    }
    return g_string_free(selector, FALSE);
}
