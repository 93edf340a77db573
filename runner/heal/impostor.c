#include "runner/heal/impostor.h"

#include "lib/page/model/section.h"
#include "runner/act/controls.h"
#include "runner/heal/rules.h"
#include "runner/memory/matcher.h"
#include "runner/memory/variant.h"

static gboolean was_always_control(const Entry *entry) {
    for (guint i = 0; i < entry->variants->len; i++) {
        const Variant *variant = entry->variants->pdata[i];
        if (!word_is_among(variant->element->properties[PROPERTY_ROLE], "button link menuitem tab"))
            return FALSE;
    }
    return TRUE;
}

static gboolean takes_clicks(const Node *node) {
    return node_can(node, USE_CLICK);
}

static Impostor examine_mere_text(const Loss *loss, const Node *found) {
    const Node *successor = repair_find(loss, NULL);
    /* Other text may be a control that only a script makes one. */
    if (!successor && !node_closest(found, node_is_true_heading))
        return (Impostor){0};
    g_autofree char *name = node_describe(loss->snapshot, found);
    return (Impostor){
        g_strdup_printf("%s is only text, and the control of that name is not on the page", name),
        successor};
}

static gboolean have_same(const Element *a, const Element *b, Property property) {
    return !g_strcmp0(a->properties[property], b->properties[property]);
}

/* `the 2nd button` of a row is another one once an icon is added before it. */
static Impostor examine_icon(const Loss *loss, const Survey *survey, const Variant *last,
                             const Element *found) {
    const Element *was = last->element;
    if (!was->properties[PROPERTY_HINTS] || !rules_object(last, found, loss->use, FALSE))
        return (Impostor){0};
    const Node *row = node_find_row(found->node), *successor = NULL;
    const Node *holder = row ? row : found->node->parent;
    guint count = 0;
    for (guint i = holder->index; i < holder->end; i++) {
        const Node *node = snapshot_node(loss->snapshot, i);
        g_autoptr(Element) other = node_is_visible(node) && node_has_role(node, "button")
                                       ? survey_describe(survey, node)
                                       : NULL;
        if (other && have_same(was, other, PROPERTY_HINTS) && count++ == 0)
            successor = node;
    }
    if (count != 1 && !rules_newly_harm(last, found))
        return (Impostor){0};
    return (Impostor){g_strdup("the control at that place has another icon than before"),
                      count == 1 ? successor : NULL, count != 1};
}

/* The control was renamed or removed, and another one now has its old name. */
static Impostor examine_namesake(const Loss *loss, const Survey *survey, const Variant *last,
                                 const Element *found) {
    const Element *was = last->element;
    gboolean had_identifier = elements_share_identifier(was, was);
    if (elements_share_identifier(was, found) ||
        (!had_identifier && have_same(was, found, PROPERTY_SECTION)))
        return (Impostor){0};
    Loss without = *loss;
    without.impostor = found->node;
    const Node *node = repair_find(&without, NULL);
    g_autoptr(Element) successor = node ? survey_describe(survey, node) : NULL;
    if (!successor && repair_enters_form_unproved(loss, was, found))
        return (Impostor){g_strdup("the control of that name is now in another form, and what it "
                                   "sends cannot show that it is the same; if it is, name its "
                                   "section in the step"),
                          NULL, TRUE};
    if (!successor || have_same(found, successor, PROPERTY_NAME))
        return (Impostor){0};
    const Node *form = control_find_form(node), *other_form = control_find_form(found->node);
    gboolean stands_apart = form && other_form && form != other_form;
    gboolean stayed =
        elements_share_identifier(was, successor) ||
        (have_same(was, successor, PROPERTY_SECTION) && !have_same(was, found, PROPERTY_SECTION));
    /* Within one form, the label says more than an id does. */
    return stands_apart && stayed
               ? (Impostor){g_strdup("the control of that name is now in another form"), node}
               : (Impostor){0};
}

Impostor impostor_examine(const Loss *loss, const Node *found) {
    const GPtrArray *variants = loss->entry->variants;
    g_autoptr(Variant) last = variant_fill(variants->pdata[variants->len - 1], loss->values);
    if (loss->use == USE_CLICK && !loss->target->kind && was_always_control(loss->entry) &&
        !node_closest(found, takes_clicks) && !node_find_below(found, takes_clicks))
        return examine_mere_text(loss, found);
    gboolean is_placed_icon = loss->target->ordinal && !loss->target->name &&
                              node_has_role(found, "button") &&
                              !last->element->properties[PROPERTY_NAME];
    if (!is_placed_icon &&
        (!loss->target->name || loss->target->ordinal || !control_find_form(found)))
        return (Impostor){0};
    g_autoptr(Survey) survey = survey_new(loss->snapshot);
    g_autoptr(Element) element = survey_describe(survey, found);
    return (is_placed_icon ? examine_icon : examine_namesake)(loss, survey, last, element);
}
