#include "runner/session/sketch.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"

#include <math.h>

#define MOST_SHAPES 2000
#define LONGEST_TEXT 400

typedef struct {
    const Snapshot *snapshot;
    GString *out;
    guint shapes;
    Box shift;            /* x and y: how far the scrolling to the target moves the page */
    const guint8 *secret; /* a flag for each byte of the snapshot's text; NULL if none is set */
    GPtrArray *layers;    /* Node: what is drawn over the page */
} Pen;

static double shift_into_view(double start, double length, double room) {
    return start >= 0 && start + MIN(length, room) <= room ? 0 : MAX(room - length, 0) / 2 - start;
}

/* A hidden control is worked through the widget around it. */
static Box find_face(const Node *node) {
    while (node->parent && (node->box.width < 2 || node->box.height < 2))
        node = node->parent;
    return node->box;
}

Box sketch_place(const Node *node) {
    Box box = find_face(node), window = node->snapshot->viewport;
    box.x += shift_into_view(box.x, box.width, window.width);
    box.y += shift_into_view(box.y, box.height, window.height);
    return box;
}

static Box find_shift(const Node *node) {
    Box placed = sketch_place(node), face = find_face(node);
    return (Box){placed.x - face.x, placed.y - face.y};
}

gboolean sketch_is_in_view(const Node *node) {
    Box shift = find_shift(node);
    return shift.x == 0 && shift.y == 0;
}

static gboolean is_in_window(const Pen *pen, Box box) {
    double x = box.x + pen->shift.x, y = box.y + pen->shift.y;
    return box.width >= 2 && box.height >= 2 && x + box.width > 0 && y + box.height > 0 &&
           x < pen->snapshot->viewport.width && y < pen->snapshot->viewport.height;
}

static void put(Pen *pen, const char *shape, const Node *node, const char *text) {
    if (pen->shapes++ >= MOST_SHAPES)
        return;
    g_autofree char *line = text_squeeze(text), *brief = text_shorten(line, LONGEST_TEXT);
    /* A text's box includes the spaces that part it from the words beside it. */
    const char *page = pen->snapshot->text->str;
    gboolean leads =
        g_ascii_isspace(*node->text) && node->text_start > 0 && page[node->text_start - 1] == ' ';
    gboolean trails =
        *node->text && g_ascii_isspace(strchr(node->text, '\0')[-1]) && page[node->text_end] == ' ';
    g_string_append_printf(pen->out, "%s\t%ld\t%ld\t%ld\t%ld\t%d\t%d\t%s%s%s\n", shape,
                           lround(node->box.x + pen->shift.x), lround(node->box.y + pen->shift.y),
                           lround(node->box.width), lround(node->box.height), node->type.size,
                           node->type.weight, leads ? " " : "", brief, trails ? " " : "");
}

static void draw_text(Pen *pen, const Node *node) {
    if (!node_has_text(node) || node->flags & NODE_COVERED)
        return;
    if (pen->secret && memchr(pen->secret + node->text_start, 1, node_text_length(node)))
        put(pen, "secret", node, "");
    else
        put(pen, node->flags & NODE_RED ? "red" : "text", node, node->text);
}

static void draw_field(Pen *pen, const Node *node) {
    const char *type = node_attribute(node, "type"), *hint = node_attribute(node, "placeholder");
    const char *shown = *node->value || !hint ? node->value : hint;
    if (*node->value && type && g_ascii_strcasecmp(type, "password") == 0)
        put(pen, "field", node, "••••••••");
    else if (secrets_found_in(shown))
        put(pen, "secret", node, "");
    else
        put(pen, *node->value ? "field" : "blank", node, shown);
}

/* `is_bare` says that nothing of its layer lies behind it, so that it hides the page. */
static const char *find_shape(const Pen *pen, const Node *node, gboolean is_bare) {
    if (node->flags & NODE_MODAL && node->box.width >= pen->snapshot->viewport.width * 0.9)
        return "shade";
    if (is_bare && node->flags & (NODE_PAINTED | NODE_BORDERED))
        return "panel";
    if (node_has_tag(node, "input") && node_is_tickable(node))
        return node->flags & NODE_CHECKED ? "ticked" : "frame";
    if (node_has_tag(node, "html body"))
        return NULL;
    if (node_has_tag(node, "img svg canvas video"))
        return "picture";
    return node->flags & NODE_PAINTED                             ? "fill"
           : node->flags & NODE_BORDERED                          ? "frame"
           : node->flags & NODE_RULED || node_has_tag(node, "tr") ? "rule"
                                                                  : NULL;
}

static gboolean is_layer(const Node *node) {
    return node->flags & (NODE_FLOATING | NODE_MODAL) ||
           (*node->role && node_has_role(node, "dialog alertdialog menu listbox tooltip"));
}

static void draw(Pen *pen, const Node *node, gboolean is_bare) {
    gboolean shows = is_in_window(pen, node->box);
    if (node->flags & NODE_EDITABLE || node_has_tag(node, "select")) {
        if (shows)
            draw_field(pen, node);
        return;
    }
    const char *shape = shows && !node_is_text(node) ? find_shape(pen, node, is_bare) : NULL;
    if (shape)
        put(pen, shape, node, "");
    else if (shows && node_is_text(node))
        draw_text(pen, node);
    NODE_FOR_EACH_CHILD (child, node) {
        if (node_is_visible(child) && is_layer(child))
            g_ptr_array_add(pen->layers, (gpointer)child);
        else if (node_is_visible(child))
            draw(pen, child, is_bare && g_strcmp0(shape, "panel") != 0);
    }
}

static gboolean is_floating(const Node *node) {
    return (node->flags & NODE_FLOATING) != 0;
}

char *sketch_make(const Snapshot *snapshot, const Node *target) {
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    g_autofree guint8 *secret = secrets_mark(snapshot->text->str);
    Pen pen = {snapshot, g_string_new(NULL), .secret = secret, .layers = layers};
    g_string_printf(pen.out, "%.0f\t%.0f\n", snapshot->viewport.width, snapshot->viewport.height);
    if (snapshot->nodes->len > 0)
        g_ptr_array_add(layers, snapshot->nodes->pdata[0]);
    for (guint i = 0; i < layers->len; i++) {
        /* Scrolling moves either the page, or the content of the one fixed box. */
        gboolean moves = target && node_closest(layers->pdata[i], is_floating) ==
                                       node_closest(target, is_floating);
        pen.shift = moves ? find_shift(target) : (Box){0};
        draw(&pen, layers->pdata[i], i > 0);
    }
    return g_string_free(pen.out, FALSE);
}
