#include "runner/heal/comparison.h"

#include "runner/memory/variant.h"
#include "runner/session/learn.h"
#include "runner/session/sketch.h"

/* An entry keeps every look that its element has had; the playbook names one of them. */
static const Variant *find_named(const Entry *entry, const Target *target) {
    for (guint i = entry->variants->len; target->name && i-- > 0;) {
        const Variant *variant = entry->variants->pdata[i];
        if (!g_strcmp0(variant->element->properties[PROPERTY_NAME], target->name->pattern))
            return variant;
    }
    return entry->variants->pdata[entry->variants->len - 1];
}

static char *write_tag(const Element *element) {
    static const struct {
        Property property;
        const char *attribute;
    } shown[] = {{PROPERTY_TYPE, "type"},
                 {PROPERTY_ID, "id"},
                 {PROPERTY_FIELD_NAME, "name"},
                 {PROPERTY_ADDRESS, "href"},
                 {PROPERTY_CLASSES, "class"}};
    if (!element->properties[PROPERTY_TAG])
        return NULL;
    GString *tag = g_string_new("<");
    g_string_append(tag, element->properties[PROPERTY_TAG]);
    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
        if (element->properties[shown[i].property])
            g_string_append_printf(tag, " %s=\"%s\"", shown[i].attribute,
                                   element->properties[shown[i].property]);
    return g_string_free(g_string_append_c(tag, '>'), FALSE);
}

/* Takes `png`, which may be NULL. */
static char *save(Session *session, GBytes *png) {
    g_autoptr(GBytes) picture = png;
    g_autofree char *name = g_strdup_printf("heal-%u.png", ++session->heal_pictures);
    return picture && session_save_picture(name, picture) ? g_steal_pointer(&name) : NULL;
}

cJSON *comparison_new(const Healing *healing, const Node *node, const char *lost,
                      const char *found) {
    Session *session = healing->session;
    const Loss *loss = &healing->loss;
    const Variant *was = healing->entry ? find_named(healing->entry, loss->target) : NULL;
    g_autoptr(Variant) now = variant_record(node->snapshot, node, loss->use, loss->values);
    g_autofree char *was_tag = was ? write_tag(was->element) : NULL;
    g_autofree char *now_tag = write_tag(now->element);
    g_autofree char *was_picture =
        save(session, was && was->picture ? learn_read_picture(was->picture) : NULL);
    Box box = sketch_place(node);
    g_autofree char *now_picture =
        save(session,
             sketch_is_in_view(node) ? tab_screenshot(session_get_tab(session), &box, NULL) : NULL);
    return json_object_new("ssssss", "was", lost, "now", found, "was_tag", was_tag, "now_tag",
                           now_tag, "was_picture", was_picture, "now_picture", now_picture);
}
