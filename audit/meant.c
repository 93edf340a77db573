#include "audit/meant.h"

#include <math.h>

/* Roles, and the words by which web developers name these things in any library. */
#define SLIDING_NAMES "carousel|slider|slideshow|swipe|marquee|ticker"
#define FLOATING_NAMES                                                                             \
    "dialog|modal|menu|listbox|tooltip|popover|popup|dropdown|toast|snackbar|drawer|\\b(status|"   \
    "alert)\\b"
#define EXPANDER_WORDS                                                                             \
    "\\b(more|expand|show all|see all|view all|continue reading)\\b|更多|展开|全文"
#define PAGER_WORDS "^(next|prev|previous)\\b|^[‹›<>«»←→❮❯◀▶]$|[上下]一[张页个]"

/* Further off than this, a thing was put out of sight and not pushed there. */
#define FAR_OFF 900

static gboolean matches(const char *pattern, const char *text) {
    static GHashTable *compiled;
    if (!compiled)
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
        g_hash_table_insert(compiled, (gpointer)pattern, regex);
    }
    return *text && g_regex_match(regex, text, 0, NULL);
}

/* A control with such words that shows in the box or right beside it. */
static gboolean has_control_nearby(const Layout *layout, const Shape *box, const char *pattern,
                                   Traits or_traits) {
    if (!box->parent || !box->parent->parent)
        return FALSE;
    Area near = {{box->box.from[0] - 60, box->box.from[1] - 60},
                 {box->box.to[0] + 60, box->box.to[1] + 60}};
    SHAPE_FOR_EACH_WITHIN (shape, box->parent) {
        gboolean is_control = (shape->traits & (IS_BUTTON | IS_LINK)) ||
                              g_str_equal(shape->tag, "label") || (shape->traits & or_traits);
        if (!is_control || area_share_in(shape->box, near) == 0)
            continue;
        /* One that flows with the content is part of it. */
        if (shape_contains(box, shape) && !shape_closest(shape, IS_OUT_OF_FLOW, box))
            continue;
        g_autofree char *words = shape_words(shape);
        gboolean follows = shape->index > box->index;
        if (reach_shows(layout, shape) &&
            (((shape->traits & or_traits) && follows) || matches(pattern, words) ||
             matches(pattern, shape->title)))
            return TRUE;
    }
    return FALSE;
}

/* `slide` has a neighbour of its size beside it on the axis. */
static gboolean is_in_row(const Shape *slide, Axis axis) {
    SHAPE_FOR_EACH_CHILD (other, slide->parent)
        if (other != slide && fabs(area_size(other->box, axis) - area_size(slide->box, axis)) < 2 &&
            fabs(other->box.from[axis] - slide->box.from[axis]) > area_size(slide->box, axis) / 2)
            return TRUE;
    return FALSE;
}

/* A row of small, wordless marks beside the frame, which tell which slide shows. */
static gboolean has_dots(const Shape *frame) {
    if (!frame->parent)
        return FALSE;
    SHAPE_FOR_EACH_WITHIN (dot, frame->parent)
        if (dot != frame->parent && (dot->traits & IS_PAINTED) && !(dot->traits & IS_FIELD) &&
            dot->end == dot->index + 1 && !*dot->text && area_surface(dot->box) > 9 &&
            area_surface(dot->box) < 300 &&
            fabs(area_middle(dot->box, AXIS_Y) - frame->box.to[AXIS_Y]) < 48 &&
            is_in_row(dot, AXIS_X))
            return TRUE;
    return FALSE;
}

static gboolean is_in_carousel(const Layout *layout, const Shape *shape, Cut cut, Axis axis) {
    const Shape *frame = cut.cutter;
    for (const Shape *slide = shape; slide && slide != frame; slide = slide->parent) {
        if (!is_in_row(slide, axis))
            continue;
        double share = area_size(slide->box, axis) / area_size(cut.port, axis);
        /* What is cut within the slide that shows is the slide's own fault. */
        if (area_excess(slide->box, cut.port, axis) < 1)
            continue;
        gboolean fills_frame =
            axis == AXIS_X ? share > 0.65 && share < 1.3 : fabs(share - 1) < 0.03;
        gboolean is_named = matches(SLIDING_NAMES, slide->parent->names) ||
                            matches(SLIDING_NAMES, frame->names) ||
                            matches("\\bslide\\b", slide->names) ||
                            (frame->parent && matches(SLIDING_NAMES, frame->parent->names));
        if ((fills_frame && frame->parent) || is_named ||
            (axis == AXIS_X &&
             (shape_closest(slide, IS_TRANSFORMED, frame) ||
              has_control_nearby(layout, frame, PAGER_WORDS, 0) || has_dots(frame))))
            return TRUE;
    }
    return axis == AXIS_X && matches("marquee|ticker", frame->names);
}

/* It is in a panel that was placed wholly outside, to slide in later. */
static gboolean is_parked(const Shape *shape, Cut cut, Axis axis) {
    for (const Shape *panel = shape; panel && panel != cut.cutter; panel = panel->parent) {
        double shown = area_size(area_common(panel->box, cut.port), axis);
        gboolean is_before = panel->box.from[axis] < cut.port.from[axis];
        gboolean is_placed = panel->traits & (IS_OUT_OF_FLOW | IS_TRANSFORMED);
        /* A bottom sheet or a drawer may leave a handle showing. */
        if ((panel->traits & IS_TRANSFORMED) && (panel->traits & IS_OUT_OF_FLOW) &&
            shown < area_size(panel->box, axis) * 0.35 && shown < 100)
            return TRUE;
        /* A skip link waits above the page, and may peep out when its text is large. */
        if ((panel->traits & IS_LINK) && is_placed && is_before && !cut.cutter->parent)
            return TRUE;
        if (shown > 1 || area_surface(panel->box) == 0)
            continue;
        if ((panel->traits & (IS_WITHDRAWN | IS_TRANSFORMED)) ||
            (is_before && (is_placed || axis == AXIS_X)))
            return TRUE;
        if (is_placed && !(shape_is_action(panel) && panel->box.from[axis] - cut.port.to[axis] > 1))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_fading_overlay(const Shape *box) {
    SHAPE_FOR_EACH_CHILD (child, box)
        if ((child->traits & IS_ABSOLUTE) && (child->traits & IS_PICTURED) &&
            fabs(child->box.to[AXIS_Y] - box->port.to[AXIS_Y]) < 2)
            return TRUE;
    return FALSE;
}

/* The head of a data grid, which a script keeps in step with the body that scrolls below it. */
static gboolean follows_a_scroller(const Layout *layout, const Shape *box) {
    if (!box->parent || box->after[AXIS_X] < 1)
        return FALSE;
    LAYOUT_FOR_EACH (other, layout)
        if ((other->traits & SCROLLS(AXIS_X)) && other->parent && other->after[AXIS_X] > 0 &&
            fabs(other->after[AXIS_X] - box->after[AXIS_X]) < 20 &&
            fabs(other->port.from[AXIS_X] - box->port.from[AXIS_X]) < 4 &&
            fabs(other->port.from[AXIS_Y] - box->port.to[AXIS_Y]) < 8)
            return TRUE;
    return FALSE;
}

/* An ellipsis is drawn only for the box's own lines, not for the blocks in it. */
static gboolean is_in_own_line(const Shape *shape, const Shape *box) {
    const Shape *outermost = shape;
    while (outermost != box && outermost->parent != box)
        outermost = outermost->parent;
    return outermost == box || (outermost->traits & (IS_INLINE | IS_INLINE_BLOCK));
}

gboolean meant_cut(const Layout *layout, const Shape *shape, Area area, Cut cut, Axis axis) {
    const Shape *box = cut.cutter;
    if (MIN(area_size(cut.port, AXIS_X), area_size(cut.port, AXIS_Y)) < 3 ||
        (shape->lineage & (IS_TURNED | IS_MOVING | IS_FAINT)))
        return TRUE;
    if ((box->traits & (HAS_FADE | IS_CLAMPED)) || shape_closest(shape, IS_CLAMPED, box) ||
        (axis == AXIS_X && (box->traits & HAS_ELLIPSIS) && is_in_own_line(shape, box)))
        return TRUE;
    /* A label that an icon replaces is indented out of its own box. */
    if (cut.whole && axis == AXIS_X &&
        (area.to[axis] < cut.port.from[axis] - FAR_OFF ||
         area_size(area_common(area, shape->box), axis) < 1))
        return TRUE;
    /* Decoration may bleed off an edge. */
    if (shape_closest(shape, IS_WITHDRAWN, box))
        return TRUE;
    if (is_parked(shape, cut, axis) || is_in_carousel(layout, shape, cut, axis))
        return TRUE;
    if (axis == AXIS_X)
        return follows_a_scroller(layout, box);
    return has_fading_overlay(box) || (box->traits & EXPANDS) ||
           has_control_nearby(layout, box, EXPANDER_WORDS, EXPANDS);
}

static gboolean is_badge(const Shape *shape) {
    g_autofree char *words = shape_words(shape);
    double font_size = 12;
    SHAPE_FOR_EACH_WITHIN (inner, shape)
        font_size = MAX(font_size, inner->font_size);
    return !shape_is_action(shape) && g_utf8_strlen(words, -1) <= 4 &&
           area_size(shape->box, AXIS_X) <= font_size * 3.6 &&
           area_size(shape->box, AXIS_Y) <= font_size * 2.4 &&
           (!*words || (shape->traits & IS_FILLED));
}

gboolean meant_cover(const Layout *layout, const Shape *upper, const Shape *lower) {
    const Shape *shared = shape_common_ancestor(upper, lower);
    for (const Shape *layer = upper; layer != shared; layer = layer->parent) {
        if (layer->traits & (IS_TOP_LAYER | IS_MODAL | IS_STICKY | IS_MOVING))
            return TRUE;
        if ((layer->traits & (IS_OUT_OF_FLOW | IS_RELATIVE | IS_TRANSFORMED)) && is_badge(layer))
            return TRUE;
        /* A row that is swiped aside to show the actions under it. */
        if ((layer->traits & IS_TRANSFORMED) && (layer->traits & IS_OPAQUE) &&
            (shared->traits & HIDES(AXIS_X)) && area_share_in(shared->box, layer->box) > 0.95)
            return TRUE;
        if (!(layer->traits & IS_OUT_OF_FLOW))
            continue;
        gboolean is_bar = (layer->traits & IS_FIXED) &&
                          area_size(layer->box, AXIS_X) > area_size(layout->screen, AXIS_X) * 0.97;
        if (matches(FLOATING_NAMES, layer->names) && (!is_bar || !matches("menu", layer->names)))
            return TRUE;
        if ((layer->traits & IS_RAISED) && (layer->traits & IS_ABSOLUTE) && !shape_is_action(layer))
            return TRUE;
        g_autofree char *words = shape_words(layer);
        gboolean is_drawer =
            (layer->traits & IS_FIXED) &&
            area_size(layer->box, AXIS_Y) > area_size(layout->screen, AXIS_Y) * 0.8;
        /* The other face of a card, or a notice such as "Sold out" over all of it. */
        gboolean replaces = shared->parent && area_share_in(shared->box, layer->box) > 0.85 &&
                            area_share_in(layer->box, shared->box) > 0.85 &&
                            (layer->traits & (IS_FILLED | IS_PICTURED));
        if (*words && (is_drawer || replaces))
            return TRUE;
    }
    return FALSE;
}
