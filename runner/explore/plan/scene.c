#include "runner/explore/plan/scene.h"

#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/page/model/hints.h"
#include "lib/page/query/region.h"

#include <string.h>

#define LONGEST_LABEL 120

static void control_free(Control *control) {
    g_free(control->label);
    g_ptr_array_unref(control->name);
    g_free(control->url);
    g_free(control);
}

static gboolean is_usable(const Node *node) {
    return (node->flags & (NODE_VISIBLE | NODE_FRONTED)) != 0;
}

static char *link_url(const Snapshot *snapshot, const Node *node) {
    const char *href = node_link_address(node);
    return href ? url_resolve(snapshot->url, href, NULL) : NULL;
}

static Control *control_new(const Snapshot *snapshot, const Node *node) {
    Control *control = g_new0(Control, 1);
    g_autofree char *label = *node->name ? g_strdup(node->name) : node_label(snapshot, node);
    *control = (Control){node, text_shorten(label, LONGEST_LABEL), NULL, link_url(snapshot, node),
                         !is_usable(node)};
    control->name = terms_new(control->label);
    /* A count beside a name changes with the data. */
    for (guint i = control->name->len; i-- > 0 && control->name->len > 1;)
        if (g_ascii_isdigit(*(const char *)control->name->pdata[i]))
            g_ptr_array_remove_index(control->name, i);
    if (control->name->len == 0) {
        g_autoptr(Terms) code = terms_new(node_attribute(node, "class"));
        terms_add_text(code, node_attribute(node, "id"));
        if (node->first_child)
            terms_add_text(code, node_attribute(node->first_child, "class"));
        if (g_str_equal(label, "+"))
            terms_add(code, "create");
        for (guint i = 0; i < code->len; i++)
            if (term_is(code->pdata[i], "create edit delete menu setting search star archive"))
                terms_add(control->name, code->pdata[i]);
    }
    return control;
}

static gboolean is_text_field(const Node *node) {
    return (node->flags & NODE_EDITABLE) && !node_attribute(node, "readonly");
}

static void add_node(Scene *scene, const Node *node) {
    if (node_is_text(node) || node_has_tag(node, "option"))
        return;
    if (node_is_visible(node) && node_has_role(node, "heading")) {
        g_autofree char *heading = text_shorten(node->name, LONGEST_LABEL);
        terms_add_text(scene->about, heading);
    }
    gboolean is_file = g_strcmp0(node_attribute(node, "type"), "file") == 0;
    gboolean is_field = is_text_field(node) || is_file || node_has_tag(node, "select") ||
                        node_has_role(node, "combobox") || node_is_tickable(node);
    if (is_field && is_usable(node) && !(node->flags & NODE_DISABLED))
        g_ptr_array_add(scene->fields, (gpointer)node);
    gboolean takes_value = (node->flags & NODE_EDITABLE) || node_has_tag(node, "select label");
    /* Styled as clickable only for the sake of a control around it or inside it. */
    gboolean inherits = !node_is_control(node) && !node_has_tag(node, "a") &&
                        (node->flags & NODE_CLICKABLE) &&
                        ((node->parent && (node->parent->flags & NODE_CLICKABLE)) ||
                         node_find_below(node, node_is_control));
    if ((node->flags & NODE_CLICKABLE) && !takes_value && !inherits && !is_file)
        g_ptr_array_add(scene->controls, control_new(scene->snapshot, node));
}

Scene *scene_new(const Snapshot *snapshot, GHashTable *values) {
    Scene *scene = g_new0(Scene, 1);
    *scene = (Scene){snapshot,
                     values,
                     snapshot_find_dialog(snapshot),
                     g_ptr_array_new_with_free_func((GDestroyNotify)control_free),
                     g_ptr_array_new(),
                     terms_new(snapshot->title)};
    terms_add_text(scene->about, url_after_origin(snapshot->url));
    guint end = scene->dialog ? scene->dialog->end : snapshot->nodes->len;
    for (guint i = scene->dialog ? scene->dialog->index : 0; i < end; i++)
        add_node(scene, snapshot_node(snapshot, i));
    return scene;
}

void scene_free(Scene *scene) {
    g_ptr_array_unref(scene->controls);
    g_ptr_array_unref(scene->fields);
    g_ptr_array_unref(scene->about);
    g_free(scene);
}

static gboolean is_in_path(const Scene *scene, const Datum *datum) {
    g_autofree char *path = g_strdup(url_after_origin(scene->snapshot->url));
    path[strcspn(path, "?")] = '\0';
    return strlen(datum->text) > 2 && datum_is_in(datum, path, FALSE);
}

gboolean scene_is_about(const Scene *scene, const Datum *datum) {
    if (datum_is_in(datum, scene->snapshot->title, FALSE) || is_in_path(scene, datum))
        return TRUE;
    for (guint i = 0; i < scene->snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(scene->snapshot, i);
        if (node_is_visible(node) && node_has_tag(node, "h1 h2") &&
            datum_is_in(datum, node->name, FALSE) && !node_find_row(scene->snapshot, node))
            return TRUE;
    }
    return FALSE;
}

static gboolean reads(const Node *node, const Datum *datum) {
    if (!node_is_visible(node) || node_is_text(node) || !node_has_text(node) ||
        node->text_end - node->text_start > 2 * strlen(datum->text) + 16)
        return FALSE;
    g_autofree char *text = node_text(node);
    return datum_is_in(datum, text, TRUE);
}

GPtrArray *scene_find_text(const Scene *scene, const Datum *datum) {
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < scene->snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(scene->snapshot, i);
        if (!reads(node, datum))
            continue;
        if (found->len && node_contains(found->pdata[found->len - 1], node))
            g_ptr_array_remove_index(found, found->len - 1);
        g_ptr_array_add(found, (gpointer)node);
    }
    return found;
}

static gboolean is_menu(const Node *node) {
    return node_has_role(node, "menu") || node_is_styled_as(node, "menu");
}

const Node *scene_find_row(const Scene *scene, const Node *node, const Datum *datum) {
    /* The items of a row's menu are no rows themselves. */
    const Node *menu = node_closest(node, is_menu);
    const Node *row = node_find_row(scene->snapshot, menu && menu->parent ? menu->parent : node);
    for (guint i = row ? row->index : 0; row && i < row->end; i++) {
        const Node *part = snapshot_node(scene->snapshot, i);
        if (reads(part, datum) || (node_is_text(part) && datum_is_in(datum, part->text, TRUE)))
            return row;
    }
    return NULL;
}

gboolean control_discloses(const Control *control) {
    const Node *node = control->node;
    return node_has_role(node, "tab menu") || node_has_tag(node, "summary") ||
           node_attribute(node, "aria-haspopup") || node_attribute(node, "aria-expanded") ||
           node_has_class(node, "dropdown dropdown-toggle") ||
           (control->name->len <= 2 && terms_have(control->name, "menu"));
}

gboolean scene_shows_on_hover(const Scene *scene, const Control *control, const Datum *subject) {
    const Node *row = subject ? scene_find_row(scene, control->node, subject) : NULL;
    for (guint i = 0; row && i < scene->controls->len; i++) {
        const Control *other = scene->controls->pdata[i];
        if (other != control && !other->hidden && node_contains(row, other->node) &&
            control_discloses(other))
            return FALSE;
    }
    return row != NULL;
}

static TargetKind kind_of(const Node *node) {
    if (node_is_tickable(node))
        return node_has_role(node, "radio") ? KIND_RADIO : KIND_CHECKBOX;
    if (node_is_field(node))
        return KIND_FIELD;
    return node_has_role(node, "button") ? KIND_BUTTON
           : node_has_role(node, "link") ? KIND_LINK
                                         : KIND_ANY;
}

static gboolean finds(const Scene *scene, const Target *target, Use use, const Node *node) {
    const Node *found = (is_usable(node) ? target_find : target_find_hidden)(
        scene->snapshot, target, use, scene->values, NULL);
    return found == node;
}

/* By name alone if that will do, then with its role, then by its role alone. */
static Target *describe(const Scene *scene, const Node *node, Use use, const Datum *row) {
    g_autofree char *label = node_label(scene->snapshot, node);
    if (!*label && use == USE_CLICK) {
        g_free(label);
        label = node_text(node);
    }
    for (int way = 0; way < 3; way++) {
        g_autoptr(Target) target = g_new0(Target, 1);
        target->kind = way ? kind_of(node) : KIND_ANY;
        if (way < 2 && *label && !(row && node_is_tickable(node) && datum_is_in(row, label, FALSE)))
            target->name = value_new_literal(label);
        if (row) {
            target->region = g_new0(Region, 1);
            *target->region = (Region){REGION_ROW, value_copy(row->value)};
        }
        if ((target->name || (row && target->kind)) && finds(scene, target, use, node))
            return g_steal_pointer(&target);
    }
    return NULL;
}

static Target *target_for(const Scene *scene, const Node *node, Use use, const Datum *subject) {
    g_autofree char *text = node_text(node);
    gboolean in_row =
        subject && !datum_is_in(subject, text, TRUE) && scene_find_row(scene, node, subject);
    Target *target = in_row ? describe(scene, node, use, subject) : NULL;
    if (!target)
        target = describe(scene, node, use, NULL);
    if (!target && (node->flags & NODE_FOCUSED) && use == USE_TYPE && *node->value) {
        target = g_new0(Target, 1);
        target->focused = TRUE;
    }
    return target || !is_usable(node) ? target : target_for_node(scene->snapshot, node, use);
}

Action *plain_action(ActionKind kind, const Value *value, const char *name) {
    Action *action = g_new0(Action, 1);
    *action = (Action){kind, .value = value ? value_copy(value) : NULL, .name = g_strdup(name)};
    return action;
}

Action *scene_aim(const Scene *scene, ActionKind kind, const Node *node, const Datum *subject,
                  const Value *value) {
    Target *target = target_for(scene, node, use_of_action(kind), subject);
    if (!target)
        return NULL;
    Action *action = plain_action(kind, value, NULL);
    action->target = target;
    return action;
}
