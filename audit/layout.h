/* One page in one setting, as the layout rules see it: its rendered elements in document order,
 * each with its box, its lines of text and the styles that matter. script/layout.js collects it. */
#pragma once

#include "audit/area.h"
#include "lib/base/json.h"

typedef guint64 Traits;

#define TRAIT(bit) ((Traits)1 << (bit))
#define IS_RELATIVE TRAIT(0)
#define IS_ABSOLUTE TRAIT(1)
#define IS_FIXED TRAIT(2)
#define IS_STICKY TRAIT(3)
#define IS_INLINE TRAIT(4)
#define IS_TRANSFORMED TRAIT(5)
#define IS_TURNED TRAIT(6)      /* rotated, so its boxes are larger than what it draws */
#define IS_MOVING TRAIT(7)      /* by an endless animation */
#define IS_UNTOUCHABLE TRAIT(8) /* pointer-events: none */
#define IS_MODAL TRAIT(9)
#define IS_TOP_LAYER TRAIT(10)
#define IS_TRANSPARENT TRAIT(11) /* with all that is in it */
#define IS_FAINT TRAIT(12)       /* a watermark */
#define IS_INVISIBLE TRAIT(13)
#define IS_OPAQUE TRAIT(14)
#define IS_FILLED TRAIT(15)
#define IS_PICTURED TRAIT(16) /* it has a background image */
#define IS_BORDERED TRAIT(17)
#define IS_RAISED TRAIT(18) /* out of the flow, with a shadow */
#define IS_MEDIA TRAIT(19)
#define IS_BUTTON TRAIT(20)
#define IS_LINK TRAIT(21)
#define IS_FIELD TRAIT(22)
#define IS_WITHDRAWN TRAIT(23) /* aria-hidden or inert */
#define IS_BROKEN TRAIT(24)    /* an image that did not load */
#define IS_CLAMPED TRAIT(25)
#define HAS_ELLIPSIS TRAIT(26)
#define HAS_FADE TRAIT(27)
#define ANCHORS_FIXED TRAIT(28) /* fixed descendants are placed in it, not in the viewport */
#define SUBMITS TRAIT(29)
#define EXPANDS TRAIT(30)
#define HIDES(axis) TRAIT(31 + (axis))
#define SCROLLS(axis) TRAIT(33 + (axis))
#define IS_INLINE_BLOCK TRAIT(35)
#define IS_BLENDED TRAIT(36) /* its fill is that of what lies behind it, and it has no border */
#define IS_NUDGED TRAIT(37)  /* moved from its place in the flow by an offset */
#define IS_SUNK TRAIT(38)    /* a negative z-index puts it behind the page */
#define IS_PULLED TRAIT(39)  /* by a negative margin */

#define IS_OUT_OF_FLOW (IS_ABSOLUTE | IS_FIXED)
#define IS_PAINTED (IS_FILLED | IS_BORDERED)
#define CLIPS(axis) (HIDES(axis) | SCROLLS(axis))

/* No string is NULL. */
typedef struct Shape Shape;
struct Shape {
    guint index, end; /* its descendants are the shapes after it, up to but without `end` */
    int ref;
    const Shape *parent;
    const Shape *holder; /* the next box that can clip or scroll it; NULL if only the screen can */
    const Shape *pinned; /* the fixed box, perhaps itself, that keeps it from scrolling */
    const char *tag;
    const char *label; /* a selector step */
    const char *names; /* its role, classes and id */
    const char *text;  /* its own, without its children's */
    const char *title; /* aria-label, alt or title */
    Traits traits;
    Traits lineage; /* its own traits and those of all its ancestors */
    Area box;
    Area port; /* where a clipping box shows its content; the root's is the screen */
    double before[2], after[2]; /* how far that content goes on, on either side of the port */
    Area *lines;                /* the glyphs of `text` */
    guint line_count;
    double font_size;
    double stretch;  /* how many times too wide an image is drawn */
    gboolean behind; /* a modal dialog or an open drawer is in front of it */
};

typedef struct {
    cJSON *facts;
    Shape *shapes; /* the first is the root element */
    guint count;
    Area screen;
    GHashTable *by_ref;
} Layout;

#define LAYOUT_FOR_EACH(shape, layout)                                                             \
    for (const Shape *shape = (layout)->shapes; shape < (layout)->shapes + (layout)->count; shape++)
/* The shape itself and its descendants. */
#define SHAPE_FOR_EACH_WITHIN(shape, outer)                                                        \
    for (const Shape *shape = (outer); shape < (outer) + ((outer)->end - (outer)->index); shape++)
#define SHAPE_FOR_EACH_CHILD(child, outer)                                                         \
    for (const Shape *child = (outer) + 1; child < (outer) + ((outer)->end - (outer)->index);      \
         child += child->end - child->index)

Layout *layout_parse(const char *json, GError **error);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

const Shape *layout_find(const Layout *layout, int ref);

/* TRUE also when they are the same. */
gboolean shape_contains(const Shape *outer, const Shape *inner);
const Shape *shape_common_ancestor(const Shape *a, const Shape *b);
/* The nearest of the shape and its ancestors below `limit` (NULL for none) with one of `traits`. */
const Shape *shape_closest(const Shape *shape, Traits traits, const Shape *limit);
/* It is painted, and no dialog is in front of it; it may still be clipped away. */
gboolean shape_is_shown(const Shape *shape);
gboolean shape_shows_text(const Shape *shape);
/* A button, or a link that is drawn as one. */
gboolean shape_is_action(const Shape *shape);
/* A picture, a button or a field: a box that is content in itself. */
gboolean shape_is_object(const Shape *shape);
Area shape_text_area(const Shape *shape);

/* Its text with its descendants', else its title. */
char *shape_words(const Shape *shape);
/* For messages: its words in quotes, else its label. */
char *shape_describe(const Shape *shape);
/* The same for every copy of a repeated component, and from run to run. */
char *shape_selector(const Shape *shape);
