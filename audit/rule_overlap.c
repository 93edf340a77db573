#include "audit/meant.h"
#include "audit/rules.h"

#include <math.h>

/* A page with more collisions than this is broken all over, and more would say nothing new. */
#define MOST_COLLISIONS 400

/* Something drawn: a line of text, or a box that hides or shows under one. */
typedef struct {
    const Shape *shape;
    Area area;
    gboolean is_text;
} Ink;

static int by_top(gconstpointer a, gconstpointer b) {
    double difference = ((const Ink *)a)->area.from[AXIS_Y] - ((const Ink *)b)->area.from[AXIS_Y];
    return (difference > 0) - (difference < 0);
}

static gboolean is_solid(const Shape *shape) {
    gboolean is_wrapped_inline = (shape->traits & IS_INLINE) && !(shape->traits & IS_MEDIA);
    return !is_wrapped_inline &&
           ((shape->traits & (IS_OPAQUE | IS_MEDIA)) || shape_is_object(shape));
}

static GArray *list_ink(const Layout *layout) {
    GArray *inks = g_array_new(FALSE, FALSE, sizeof(Ink));
    LAYOUT_FOR_EACH (shape, layout) {
        if (!shape_is_shown(shape) || (shape->lineage & (IS_TURNED | IS_MOVING | IS_FAINT)))
            continue;
        Ink box = {shape, reach_visible(layout, shape->holder, shape->box), FALSE};
        if (is_solid(shape) && area_surface(box.area) > 0)
            g_array_append_val(inks, box);
        for (guint i = 0; shape_shows_text(shape) && i < shape->line_count; i++) {
            Ink line = {shape, reach_visible(layout, shape, shape->lines[i]), TRUE};
            if (area_surface(line.area) > 0)
                g_array_append_val(inks, line);
        }
    }
    g_array_sort(inks, by_top);
    return inks;
}

static gboolean is_deep(Area met, double font_size) {
    return area_size(met, AXIS_X) > MAX(3, font_size * 0.3) &&
           area_size(met, AXIS_Y) > MAX(2.5, font_size * 0.22);
}

/* The ancestor of `shape`, short of those that hold `other` too, out of whose box `met` lies. */
static const Shape *find_outgrown(const Shape *shape, const Shape *other, Area met) {
    const Shape *outgrown = NULL;
    for (; !shape_contains(shape, other); shape = shape->parent) {
        if (!(shape->traits & IS_INLINE) && area_surface(shape->box) > 0 &&
            area_share_in(met, shape->box) < 0.5)
            outgrown = shape;
        if (shape->traits & IS_OUT_OF_FLOW)
            break;
    }
    return outgrown;
}

static void add_suspects(Fault *fault, const Shape *text, const Shape *other, Area met) {
    const Shape *shared = shape_common_ancestor(text, other);
    const Shape *pair[] = {text, other};
    for (int i = 0; i < 2; i++) {
        const Shape *outgrown = find_outgrown(pair[i], pair[1 - i], met);
        gboolean is_too_tall = outgrown && area_excess(met, outgrown->box, AXIS_Y) > 0;
        fault_suspect(fault, outgrown,
                      is_too_tall ? "height max-height" : "width max-width flex-basis white-space");
    }
    for (int i = 2; i-- > 0;)
        fault_suspect(fault, shape_closest(pair[i], IS_OUT_OF_FLOW, shared), "position");
    for (int i = 2; i-- > 0;) {
        const Shape *branch = pair[i];
        while (branch != shared && branch->parent != shared)
            branch = branch->parent;
        fault_suspect(fault, branch,
                      "-margin-top -margin-left -margin-bottom -margin-right transform");
    }
    fault_suspect(fault, text, text == other ? "line-height" : "white-space");
    fault_suspect(fault, shared, "grid-template-columns grid-template-rows grid-auto-rows");
}

static void report(const Ink *text, const Shape *other, Area met, Proof proof, GPtrArray *faults) {
    g_autofree char *words = shape_describe(text->shape);
    g_autofree char *name = shape_describe(other);
    double width = area_size(met, AXIS_X), height = area_size(met, AXIS_Y);
    gboolean is_slight =
        width < MAX(text->shape->font_size, 12) || height < area_size(text->area, AXIS_Y) * 0.4;
    const Shape *outgrown = find_outgrown(text->shape, other, met);
    Fault *fault = faults_add(
        faults,
        (Fault){
            .rule = "overlap",
            .category = CATEGORY_OVERLAP,
            .severity = is_slight ? SEVERITY_MINOR : SEVERITY_MAJOR,
            .confidence = is_slight                  ? 0.7
                          : proof == PROOF_BOTH_SHOW ? 0.9
                                                     : 0.8,
            .subject = outgrown ? outgrown : text->shape,
            .other = other,
            .anchor = text->shape,
            .area = area_around(text->area, met),
            .spot = met,
            .pixels = sqrt(width * height),
            .proof = proof,
            .summary = other == text->shape
                           ? g_strdup_printf("The lines of %s run into each other", words)
                           : g_strdup_printf(
                                 "%s %s %s", words,
                                 proof == PROOF_OTHER_ON_TOP ? "is covered by" : "overlaps", name),
            .description = g_strdup_printf("%s and %s are drawn in the same %.0f by %.0f px.",
                                           text->shape->label, other->label, width, height),
            .evidence = json_object_new("dd", "overlap_width_px", round(width), "overlap_height_px",
                                        round(height)),
        });
    add_suspects(fault, text->shape, other, met);
}

/* Where the two are drawn over each other as the page stands; boxes that scroll one of them and
 * not the other clip it. */
static Area find_meeting(const Ink *a, const Ink *b) {
    Area first = reach_clip(a->is_text ? a->shape : a->shape->holder, a->area, b->shape);
    Area second = reach_clip(b->is_text ? b->shape : b->shape->holder, b->area, a->shape);
    return area_common(first, second);
}

static void check_texts(const Layout *layout, const Ink *a, const Ink *b, GPtrArray *faults) {
    Area met = find_meeting(a, b);
    if (!is_deep(met, MIN(a->shape->font_size, b->shape->font_size)))
        return;
    /* The same words in the same place are a shadow, an outline or a fill. */
    if (g_str_equal(a->shape->text, b->shape->text) && area_share_in(a->area, b->area) > 0.6)
        return;
    /* An ellipsis gives a line a second box. */
    if (a->shape == b->shape &&
        fabs(a->area.to[AXIS_Y] - b->area.to[AXIS_Y]) < a->shape->font_size / 4)
        return;
    if (meant_cover(layout, a->shape, b->shape) || meant_cover(layout, b->shape, a->shape))
        return;
    gboolean in_order = a->shape->index <= b->shape->index;
    report(in_order ? a : b, in_order ? b->shape : a->shape, met, PROOF_BOTH_SHOW, faults);
}

static void check_text_and_box(const Layout *layout, const Ink *text, const Ink *box,
                               GPtrArray *faults) {
    if (shape_contains(box->shape, text->shape))
        return;
    Area met = find_meeting(text, box);
    if (!is_deep(met, text->shape->font_size) || meant_cover(layout, box->shape, text->shape) ||
        meant_cover(layout, text->shape, box->shape))
        return;
    /* Text is often set on a picture or a panel, but not by running out of its own box. */
    gboolean ran_onto_it = find_outgrown(text->shape, box->shape, met) != NULL &&
                           (box->shape->traits & (IS_MEDIA | IS_FIELD | IS_BUTTON));
    /* Drawings and frames are mostly see-through. */
    gboolean hides = (box->shape->traits & IS_OPAQUE) || g_str_equal(box->shape->tag, "img");
    /* A placeholder or a value that a custom field draws under its real one. */
    if ((box->shape->traits & IS_FIELD) && area_share_in(text->area, box->area) > 0.9 &&
        !ran_onto_it)
        return;
    if (ran_onto_it)
        report(text, box->shape, met, PROOF_BOTH_THERE, faults);
    else if (hides)
        report(text, box->shape, met, PROOF_OTHER_ON_TOP, faults);
}

static void check_objects(const Layout *layout, const Ink *a, const Ink *b, GPtrArray *faults) {
    if (!shape_is_object(a->shape) || !shape_is_object(b->shape))
        return;
    const Shape *shared = shape_common_ancestor(a->shape, b->shape);
    Traits placed = IS_OUT_OF_FLOW | IS_TRANSFORMED | IS_NUDGED | IS_PULLED;
    Area met = find_meeting(a, b);
    if (shared == a->shape || shared == b->shape || !is_deep(met, 24) ||
        shape_closest(a->shape, placed, shared) || shape_closest(b->shape, placed, shared) ||
        meant_cover(layout, a->shape, b->shape) || meant_cover(layout, b->shape, a->shape))
        return;
    if (find_outgrown(a->shape, b->shape, met))
        report(a, b->shape, met, PROOF_BOTH_THERE, faults);
    else if (find_outgrown(b->shape, a->shape, met))
        report(b, a->shape, met, PROOF_BOTH_THERE, faults);
}

void rule_overlap(const Layout *layout, GPtrArray *faults) {
    g_autoptr(GArray) inks = list_ink(layout);
    guint limit = faults->len + MOST_COLLISIONS;
    for (guint i = 0; i < inks->len && faults->len < limit; i++) {
        const Ink *a = &g_array_index(inks, Ink, i);
        for (guint j = i + 1; j < inks->len; j++) {
            const Ink *b = &g_array_index(inks, Ink, j);
            if (b->area.from[AXIS_Y] >= a->area.to[AXIS_Y])
                break;
            if (a->shape->pinned != b->shape->pinned ||
                area_surface(area_common(a->area, b->area)) == 0)
                continue;
            if (a->is_text && b->is_text)
                check_texts(layout, a, b, faults);
            else if (a->is_text || b->is_text)
                check_text_and_box(layout, a->is_text ? a : b, a->is_text ? b : a, faults);
            else
                check_objects(layout, a, b, faults);
        }
    }
}

static void report_under_bar(const Shape *shape, const Shape *bar, Area line, Area met,
                             GPtrArray *faults) {
    g_autofree char *words = shape_describe(shape);
    double height = area_size(met, AXIS_Y);
    Fault *fault = faults_add(
        faults, (Fault){
                    .rule = "under-bar",
                    .category = CATEGORY_OVERLAP,
                    .severity = SEVERITY_MAJOR,
                    .confidence = 0.85,
                    .subject = bar,
                    .other = bar,
                    .anchor = shape,
                    .area = line,
                    .spot = met,
                    .pixels = height,
                    .proof = PROOF_OTHER_ON_TOP,
                    .summary = g_strdup_printf("%s stays under the fixed %s", words, bar->label),
                    .description = g_strdup_printf(
                        "The bar is %.0f px high, and the page does not scroll far enough to bring "
                        "the text out from under it.",
                        area_size(bar->box, AXIS_Y)),
                    .evidence = json_object_new("dd", "covered_px", round(height), "bar_height_px",
                                                round(area_size(bar->box, AXIS_Y))),
                });
    fault_suspect(fault, bar->pinned, "position");
}

static void check_bar(const Layout *layout, const Shape *bar, GPtrArray *faults) {
    LAYOUT_FOR_EACH (shape, layout) {
        if (shape->pinned == bar->pinned || !shape_shows_text(shape) || (shape->lineage & IS_FAINT))
            continue;
        for (guint i = 0; i < shape->line_count; i++) {
            Area line = reach_visible(layout, shape, shape->lines[i]), met;
            if (rules_stays_under(layout, shape, line, bar->box, &met) &&
                area_share_in(line, met) > 0.35 && !meant_cover(layout, bar, shape)) {
                report_under_bar(shape, bar, line, met, faults);
                break;
            }
        }
    }
}

void rule_under_bar(const Layout *layout, GPtrArray *faults) {
    const Shape *last = NULL;
    LAYOUT_FOR_EACH (shape, layout) {
        if (!shape->pinned || !(shape->traits & IS_OPAQUE) || !shape_is_shown(shape) ||
            (last && shape_contains(last, shape)))
            continue;
        Area shown = area_common(shape->box, layout->screen);
        if (area_size(shown, AXIS_X) < area_size(layout->screen, AXIS_X) * 0.8 ||
            area_size(shown, AXIS_Y) > area_size(layout->screen, AXIS_Y) * 0.6)
            continue;
        check_bar(layout, shape, faults);
        last = shape;
    }
}
