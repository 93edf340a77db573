#include "runner/explore/plan/scene.h"

#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/page/model/area.h"
#include "lib/page/model/caption.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/search.h"
#include "runner/memory/survey.h"

#define LONGEST_LABEL 120
#define MOST_ICONS 24
#define PICTURED "create edit delete menu setting search filter upload save check star archive"

static void control_free(Control *control) {
    g_free(control->label);
    g_ptr_array_unref(control->name);
    g_free(control->url);
    g_free(control);
}

/* A picker may be a box that takes no typing, and a code editor keeps its own out of sight. */
static gboolean is_field(const Node *node) {
    if (node_has_tag(node, "textarea") && node->flags & NODE_RENDERED && !node_is_visible(node))
        return node->parent->parent && hint_in_classes("editor-class", node->parent->parent);
    if (!node_is_present(node) || node_has_role(node, "listbox"))
        return node_is_present(node) && node_has_tag(node, "select");
    if (node_attribute(node, "readonly") && !node_has_role(node, "combobox"))
        return node_is_field(node) && node_closest(node->parent, node_is_clickable);
    return node_is_of_kind(node, KIND_FIELD) || node_is_tickable(node) ||
           node_can(node, USE_UPLOAD);
}

const char *field_heading(const Node *field) {
    const Node *box = field;
    for (guint count = 0; count <= 1 && box->parent; box = count <= 1 ? box->parent : box) {
        count = 0;
        for (guint i = box->parent->index; i < box->parent->end && count <= 1; i++)
            count += is_field(snapshot_node(field->snapshot, i));
    }
    const Node *lead = node_lead(box);
    return lead && lead->index < field->index ? lead->text : "";
}

static Control *control_new(const Node *node) {
    Control *control = g_new0(Control, 1);
    const char *href = node_link_address(node);
    g_autofree char *label = *node->name ? g_strdup(node->name) : node_label(node);
    control->node = node;
    control->label = text_shorten(label, LONGEST_LABEL);
    gboolean is_state = node_is_tickable(node) && *label && words_match(NO_NAME, label);
    control->name = terms_new(is_state ? field_heading(node) : control->label);
    control->url = href ? url_resolve(node->snapshot->url, href, NULL) : NULL;
    control->hidden = !node_is_present(node) || node_has_tag(node, "option");
    /* A count beside a name changes with the data. */
    for (guint i = control->name->len; i-- > 0 && control->name->len > 1;)
        if (g_ascii_isdigit(*(const char *)control->name->pdata[i]))
            g_ptr_array_remove_index(control->name, i);
    g_autofree char *marks = control->name->len ? NULL : icon_describe(node);
    g_autoptr(Terms) code = terms_new(marks);
    FOR_EACH (const char, term, code)
        if (term_is(term, PICTURED))
            terms_add(control->name, term);
    return control;
}

static void add_node(Scene *scene, const Node *node) {
    if (node_has_role(node, "checkbox radio") &&
        term_is(node_attribute(node, "aria-hidden"), "true"))
        return; /* the twin that a drawn box keeps for its form */
    if (node_is_visible(node) && node_has_role(node, "heading"))
        terms_add_text(scene->about, node->name);
    if (is_field(node) && !(node->flags & NODE_DISABLED))
        g_ptr_array_add(scene->fields, (gpointer)node);
    if (!node_is_clickable(node) || node->flags & NODE_EDITABLE ||
        node_has_tag(node, "select label"))
        return;
    /* It may be styled as clickable only for the sake of a control around it or inside it. */
    gboolean is_own = node_is_control(node) || node_has_tag(node, "a option") ||
                      !((node->parent && node_is_clickable(node->parent)) ||
                        node_find_below(node, node_is_control));
    if (is_own && !node_can(node, USE_UPLOAD))
        g_ptr_array_add(scene->controls, control_new(node));
}

Scene *scene_new(const Snapshot *snapshot, GHashTable *values) {
    Scene *scene = g_new0(Scene, 1);
    *scene = (Scene){snapshot, values, snapshot_find_dialog(snapshot)};
    scene->controls = g_ptr_array_new_with_free_func((GDestroyNotify)control_free);
    scene->fields = g_ptr_array_new();
    scene->about = terms_new(snapshot->title);
    terms_add_text(scene->about, url_after_origin(snapshot->url));
    FOR_EACH (const Node, node, snapshot->nodes)
        if (!scene->dialog || node_contains(scene->dialog, node) || node_has_tag(node, "h1"))
            add_node(scene, node);
    return scene;
}

void scene_free(Scene *scene) {
    g_ptr_array_unref(scene->controls);
    g_ptr_array_unref(scene->fields);
    g_ptr_array_unref(scene->about);
    g_free(scene);
}

void scene_read_icons(const Scene *scene, const Datum *subject, gboolean of_buttons) {
    guint count = 0;
    FOR_EACH (Control, control, scene->controls) {
        const Node *node = control->node;
        if (*control->label || control->hidden || node->flags & NODE_DISABLED ||
            node_is_tickable(node) ||
            (node_is_in_record(node) && !scene_find_row(scene, node, subject)))
            continue;
        gboolean hovers = (control->url || of_buttons) && count++ < MOST_ICONS;
        const char *tooltip = icons_get_tooltip(scene->icons, node, hovers);
        if (tooltip) {
            g_free(control->label);
            control->label = g_strdup(tooltip);
            g_ptr_array_set_size(control->name, 0);
            terms_add_text(control->name, tooltip);
        }
    }
}

gboolean scene_is_new(const Scene *scene, const Node *node) {
    if (!scene->before || !g_str_equal(scene->before->url, scene->snapshot->url))
        return FALSE;
    const Node *earlier = snapshot_find_ref(scene->before, node->frame, node->ref);
    return node_is_visible(node) && !(earlier && node_is_visible(earlier));
}

/* "Shopping list" is not the title of "Shopping". */
static gboolean is_titled(const char *title, const Datum *datum) {
    g_autofree char *name = g_regex_escape_string(datum->text, -1),
                    *longer = g_strconcat(name, " \\pL", NULL);
    return datum_is_in(datum, title, FALSE) &&
           !g_regex_match_simple(longer, title, G_REGEX_CASELESS, 0);
}

gboolean scene_is_about(const Scene *scene, const Datum *datum) {
    const char *address = url_after_origin(scene->snapshot->url);
    g_autofree char *path = g_strndup(address, strlen(datum->text) > 2 ? strcspn(address, "?") : 0);
    FOR_EACH (const Node, node, scene->snapshot->nodes)
        if (node_is_visible(node) && node_has_tag(node, "h1 h2") && is_titled(node->name, datum) &&
            !node_find_row(node))
            return TRUE;
    /* The form that its row has opened. */
    FOR_EACH (const Node, field, scene->fields)
        if (scene->opens_subject && datum_is_in(datum, field->value, TRUE) &&
            !node_is_search_field(field))
            return TRUE;
    return is_titled(scene->snapshot->title, datum) || datum_is_in(datum, path, FALSE);
}

static gboolean reads(const Node *node, const Datum *datum) {
    if (!node_is_visible(node) || node_is_text(node) || !node_has_text(node) ||
        node_text_length(node) > 2 * strlen(datum->text) + 16)
        return FALSE;
    g_autofree char *text = node_text(node);
    return datum_is_in(datum, text, TRUE);
}

GPtrArray *scene_find_text(const Scene *scene, const Datum *datum) {
    GPtrArray *found = g_ptr_array_new();
    FOR_EACH (const Node, node, scene->snapshot->nodes) {
        if (!reads(node, datum))
            continue;
        if (found->len && node_contains(found->pdata[found->len - 1], node))
            g_ptr_array_remove_index(found, found->len - 1);
        g_ptr_array_add(found, (gpointer)node);
    }
    return found;
}

gboolean scene_lists(const Scene *scene, const Datum *datum, const Terms *nouns) {
    g_autoptr(GPtrArray) texts = scene_find_text(scene, datum);
    gboolean lists = !nouns->len || terms_shared(nouns, scene->about);
    FOR_EACH (const Node, text, texts) {
        g_autofree char *key = node_row_key(scene->snapshot, text);
        lists |= !key || datum_is_in(datum, key, TRUE);
    }
    return lists;
}

static gboolean is_menu(const Node *node) {
    return node_has_role(node, "menu") || node_is_styled_as(node, "menu");
}

const Node *scene_find_row(const Scene *scene, const Node *node, const Datum *datum) {
    /* The items of a row's menu are no rows themselves. */
    const Node *menu = node_closest(node, is_menu);
    const Node *row = node_find_row(menu && menu->parent ? menu->parent : node);
    for (guint i = row ? row->index : 0; datum && row && i < row->end; i++) {
        const Node *part = snapshot_node(scene->snapshot, i);
        if (reads(part, datum) || (node_is_text(part) && datum_is_in(datum, part->text, TRUE)))
            return row;
    }
    return NULL;
}

gboolean scene_is_subjects(const Scene *scene, const Node *node, const Datum *subject) {
    return scene_find_row(scene, node, subject) ||
           (scene->opens_subject && scene_is_new(scene, node) && !node_is_in_record(node));
}

gboolean control_discloses(const Control *control) {
    const Node *node = control->node;
    return node_has_role(node, "tab menu") || node_has_tag(node, "summary") ||
           node_attribute(node, "aria-haspopup") || node_attribute(node, "aria-expanded") ||
           node_has_class(node, "dropdown dropdown-toggle") ||
           (control->name->len <= 2 && terms_have(control->name, "menu"));
}

gboolean scene_shows_on_hover(const Scene *scene, const Control *control, const Datum *subject) {
    const Node *row = scene_find_row(scene, control->node, subject);
    FOR_EACH (const Control, other, scene->controls)
        if (row && !other->hidden && node_contains(row, other->node) && control_discloses(other))
            return FALSE;
    return row && !node_has_tag(control->node, "option");
}

char *field_label(const Node *field) {
    g_autofree char *own = node_label(field), *prompt = node_placeholder(field);
    const Node *words = node_find_group_label(field);
    words = words ? words : node_find_caption(field);
    gboolean is_named =
        *field->name && !g_str_equal(own, prompt) && node_has_tag(field, "input select");
    if (!words || is_named || node_find_label(field) || node_is_tickable(field))
        return g_steal_pointer(&own);
    g_autofree char *lines = node_lines(words);
    return g_strndup(lines, strcspn(lines, "\n\t"));
}

static gboolean finds(const Scene *scene, const Target *target, Use use, const Node *node) {
    gboolean is_hidden = !node_is_present(node) && use != USE_TYPE;
    return (is_hidden ? target_find_hidden : target_find)(scene->snapshot, target, use,
                                                          scene->values, NULL) == node;
}

/* By name alone if that will do, then with its role; in a row, then by its role and its place. */
static Target *describe(const Scene *scene, const Node *node, Use use, const Datum *row) {
    g_autofree char *label = use == USE_CLICK ? node_label(node) : field_label(node);
    gboolean has_name =
        *label && !(row && node_is_tickable(node) && datum_is_in(row, label, FALSE));
    g_autoptr(Value) name = has_name ? value_new_literal(label) : NULL;
    Target target = {KIND_ANY, name, .region = row ? &(Region){REGION_ROW, row->value} : NULL};
    if (name && finds(scene, &target, use, node))
        return target_copy(&target);
    for (target.kind = KIND_RADIO; target.kind && !node_is_of_kind(node, target.kind);)
        target.kind--;
    if (name && finds(scene, &target, use, node))
        return target_copy(&target);
    for (target.name = NULL; row && target.kind && target.ordinal < MOST_ICONS; target.ordinal++)
        if (finds(scene, &target, use, node))
            return target_copy(&target);
    return NULL;
}

static Target *target_for(const Scene *scene, const Node *node, Use use, const Datum *subject) {
    g_autofree char *text = node_text(node), *label = node_label(node);
    gboolean in_row = scene_find_row(scene, node, subject) && !datum_is_in(subject, text, TRUE);
    Target *target = in_row ? describe(scene, node, use, subject) : NULL;
    if (target || (target = describe(scene, node, use, NULL)))
        return target;
    if (node->flags & NODE_FOCUSED && use == USE_TYPE && *node->value)
        return target_copy(&(Target){.focused = TRUE});
    /* A place among unnamed controls changes sooner than their markup. */
    gboolean needs_css =
        scene->icons && (use != USE_CLICK || (!*label && !node_is_in_record(node))) && !in_row;
    g_autofree char *css = needs_css ? icons_make_selector(scene->icons, node) : NULL;
    if (css)
        return target_copy(&(Target){.css = css});
    return node_is_present(node) ? target_for_node(scene->snapshot, node, use) : NULL;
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
    const char *tooltip = scene->icons ? icons_get_tooltip(scene->icons, node, FALSE) : NULL;
    Action *action = plain_action(kind, value, tooltip);
    action->target = target;
    return action;
}
