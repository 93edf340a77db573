#include "lib/page/snapshot/snapshot.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"

static const char *no_attributes[] = {NULL};

static void node_free(Node *node) {
    if (node->attributes != no_attributes)
        g_free((gpointer)node->attributes);
    g_free(node);
}

static void failed_request_free(FailedRequest *request) {
    g_free(request->method);
    g_free(request->url);
    g_free(request);
}

static double next_number(const cJSON **cursor) {
    double number = *cursor ? (*cursor)->valuedouble : 0;
    *cursor = *cursor ? (*cursor)->next : NULL;
    return CLAMP(number, G_MININT, G_MAXINT);
}

static const char *next_string(Snapshot *snapshot, const cJSON **cursor) {
    const char *text = cJSON_GetStringValue(*cursor);
    *cursor = *cursor ? (*cursor)->next : NULL;
    return text_is_empty(text) ? "" : g_string_chunk_insert(snapshot->strings, text);
}

static Box next_box(const cJSON **cursor) {
    Box box;
    box.x = next_number(cursor);
    box.y = next_number(cursor);
    box.width = next_number(cursor);
    box.height = next_number(cursor);
    return box;
}

/* From the row's second member on; snapshot.js gives the order. */
static Node *read_node(Snapshot *snapshot, const cJSON *at) {
    Node *node = g_new0(Node, 1);
    node->snapshot = snapshot;
    node->ref = (int)next_number(&at);
    node->tag = next_string(snapshot, &at);
    node->flags = (NodeFlags)(int)next_number(&at);
    node->box = next_box(&at);
    const char *content = next_string(snapshot, &at);
    if (node_is_text(node)) {
        node->text = content;
        node->type.size = (guint16)(int)next_number(&at);
        node->type.weight = (guint16)(int)next_number(&at);
        node->type.contrast = (guint16)(int)next_number(&at);
        node->value = node->role = node->name = "";
        node->attributes = no_attributes;
        return node;
    }
    node->text = "";
    node->value = content;
    node->role = next_string(snapshot, &at);
    node->name = next_string(snapshot, &at);
    gsize count = (gsize)cJSON_GetArraySize(at) / 2 * 2;
    node->attributes = count ? g_new0(const char *, count + 1) : no_attributes;
    const cJSON *attribute = at ? at->child : NULL;
    for (gsize i = 0; i < count; i++)
        node->attributes[i] = next_string(snapshot, &attribute);
    return node;
}

/* Every reader takes a node's descendants to follow it without a gap, whatever the facts say. */
static Node *find_open_parent(const Snapshot *snapshot, const Node *named) {
    Node *open = snapshot->nodes->len ? snapshot->nodes->pdata[snapshot->nodes->len - 1] : NULL;
    while (open && open->parent && (!named || open->index > named->index))
        open = open->parent;
    return open;
}

static void add_frame(Snapshot *snapshot, const FrameFacts *frames, guint count, guint which,
                      Node *owner) {
    const char *id = g_string_chunk_insert(snapshot->strings, frames[which].id);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, json_get(frames[which].facts, "nodes")) {
        const cJSON *at = row->child;
        double parent = next_number(&at);
        Node *node = read_node(snapshot, at);
        node->frame = id;
        node->parent = find_open_parent(
            snapshot, parent >= 0 && parent < own->len ? own->pdata[(guint)parent] : owner);
        node->index = snapshot->nodes->len;
        if (owner) {
            node->box.x += owner->box.x;
            node->box.y += owner->box.y;
            node->flags &= node_is_visible(owner) ? ~0U : ~(guint)(NODE_VISIBLE | NODE_FRONTED);
        }
        g_ptr_array_add(own, node);
        g_ptr_array_add(snapshot->nodes, node);
        for (guint i = which + 1; i < count; i++)
            if (frames[i].owner_ref == node->ref && g_strcmp0(frames[i].parent_id, id) == 0)
                add_frame(snapshot, frames, count, i, node);
    }
}

/* What holds something visible counts as visible, even with no box of its own. */
static void link_nodes(Snapshot *snapshot) {
    for (guint i = snapshot->nodes->len; i-- > 0;) {
        Node *node = snapshot->nodes->pdata[i];
        node->end = MAX(node->end, i + 1);
        if (!node->parent)
            continue;
        node->parent->end = MAX(node->parent->end, node->end);
        node->next_sibling = node->parent->first_child;
        node->parent->first_child = node;
        if (node->flags & NODE_RENDERED)
            node->parent->flags |= node->flags & NODE_VISIBLE;
    }
}

typedef struct {
    GString *text;
    gboolean gap, apart; /* what is owed before the next word: a space, or a new run */
    Box last;
} Writer;

static gboolean stands_beside(Box left, Box right) {
    double middle = right.y + right.height / 2;
    return middle > left.y && middle < left.y + left.height && right.x > left.x;
}

/* A figure's decimals may have a box of their own: `<div>1,234</div><div>.50</div>`. */
static gboolean continues_figure(const Writer *writer, const Node *node, const char *words) {
    return writer->text->len > 0 && g_ascii_isdigit(writer->text->str[writer->text->len - 1]) &&
           strchr(".,", *words) && g_ascii_isdigit(words[1]) &&
           ABS(node->box.x - writer->last.x - writer->last.width) <= 2 &&
           node->box.y < writer->last.y + writer->last.height;
}

static void write_text(Writer *writer, Node *node) {
    g_autofree char *words = text_squeeze(node->text);
    writer->gap |= g_unichar_isspace(g_utf8_get_char(node->text));
    if (!*words)
        return;
    writer->apart &= !continues_figure(writer, node, words);
    if (writer->text->len > 0 && writer->apart)
        g_string_append_c(writer->text, stands_beside(writer->last, node->box) ? '\t' : '\n');
    else if (writer->text->len > 0 && writer->gap)
        g_string_append_c(writer->text, ' ');
    node->text_start = (guint)writer->text->len;
    node->text_end = (guint)g_string_append(writer->text, words)->len;
    writer->apart = FALSE;
    writer->gap = g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(strchr(node->text, '\0'))));
    writer->last = node->box;
}

static void write_node(Writer *writer, Node *node) {
    node->text_start = node->text_end = (guint)writer->text->len;
    if (node_is_text(node)) {
        if (node_is_visible(node))
            write_text(writer, node);
        return;
    }
    gboolean parts =
        node->flags & NODE_BLOCK && (node_is_visible(node) || node_has_tag(node, "br"));
    writer->apart |= parts;
    for (Node *child = node->first_child; child && !(node->flags & NODE_EDITABLE);
         child = child->next_sibling) {
        write_node(writer, child);
        if (!node_has_text(child))
            continue;
        if (!node_has_text(node))
            node->text_start = child->text_start;
        node->text_end = child->text_end;
    }
    writer->apart |= parts;
}

static gboolean is_form_control(const Node *node) {
    return node_is_present(node) && (node_is_field(node) || node_is_tickable(node));
}

static void link_parts(Snapshot *snapshot) {
    for (guint i = snapshot->nodes->len; i-- > 1;) {
        Node *node = snapshot->nodes->pdata[i], *parent = node->parent;
        if (!parent || is_form_control(parent) ||
            !(node_has_text(node) || node->first_part || is_form_control(node)))
            continue;
        node->next_part = parent->first_part;
        if (node->next_part)
            node->next_part->previous_part = node;
        parent->first_part = node;
        parent->part_count++;
    }
}

Snapshot *snapshot_new(const FrameFacts *frames, guint count, GError **error) {
    const cJSON *facts = count > 0 ? frames[0].facts : NULL;
    const cJSON *viewport = json_get(facts, "viewport");
    if (!viewport || !cJSON_GetArraySize(json_get(facts, "nodes"))) {
        rb_fail(error, RB_ERROR_STALE, "the page has no document yet");
        return NULL;
    }
    viewport = viewport->child;
    Snapshot *snapshot = g_new0(Snapshot, 1);
    *snapshot = (Snapshot){
        .nodes = g_ptr_array_new_with_free_func((GDestroyNotify)node_free),
        .text = g_string_new(NULL),
        .strings = g_string_chunk_new(65536),
        .url = g_strdup(json_text(facts, "url")),
        .title = text_squeeze(json_text(facts, "title")),
        .language = g_strdup(json_text(facts, "language")),
        .viewport = next_box(&viewport),
        .failed_requests = g_ptr_array_new_with_free_func((GDestroyNotify)failed_request_free),
    };
    add_frame(snapshot, frames, count, 0, NULL);
    link_nodes(snapshot);
    write_node(&(Writer){.text = snapshot->text}, snapshot->nodes->pdata[0]);
    link_parts(snapshot);
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    g_datalist_clear(&snapshot->derived);
    g_ptr_array_unref(snapshot->nodes);
    g_string_free(snapshot->text, TRUE);
    g_string_chunk_free(snapshot->strings);
    g_ptr_array_unref(snapshot->failed_requests);
    g_free(snapshot->url);
    g_free(snapshot->title);
    g_free(snapshot->language);
    g_free(snapshot->requested_url);
    g_strfreev(snapshot->own_inputs);
    g_free(snapshot);
}

void snapshot_add_failed_request(Snapshot *snapshot, const char *method, const char *url,
                                 int status) {
    FailedRequest request = {g_strdup(method), g_strdup(url), status};
    g_ptr_array_add(snapshot->failed_requests, g_memdup2(&request, sizeof request));
}

const Node *snapshot_find_ref(const Snapshot *snapshot, const char *frame, int ref) {
    for (guint i = 0; ref > 0 && i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (node->ref == ref && g_str_equal(node->frame, frame))
            return node;
    }
    return NULL;
}

gpointer snapshot_derive(const Snapshot *snapshot, const char *key,
                         gpointer (*make)(const Snapshot *snapshot), GDestroyNotify release) {
    GData **derived = (GData **)&snapshot->derived;
    gpointer made = g_datalist_get_data(derived, key);
    if (!made) {
        made = make(snapshot);
        g_datalist_set_data_full(derived, key, made, release);
    }
    return made;
}
