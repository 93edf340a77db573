/* Real mouse and key input. Each function makes one try. RB_ERROR_STALE means that nothing
 * reached the page and says why ("covered by …"), so that trying again is safe; after any other
 * outcome the input must not be sent again. `node` is one of `snapshot`'s. */
#pragma once

#include "lib/browser/tab.h"

typedef enum { POINTER_HOVER, POINTER_CLICK, POINTER_DOUBLE_CLICK, POINTER_RIGHT_CLICK } Gesture;

/* Scrolls to the element, which must be still, enabled and under the pointer. */
gboolean input_point(Tab *tab, const Snapshot *snapshot, const Node *node, Gesture gesture,
                     GError **error);
/* The same at one place in it, in CSS pixels from its top left: for a canvas. */
gboolean input_point_at(Tab *tab, const Snapshot *snapshot, const Node *node, double x, double y,
                        Gesture gesture, GError **error);
gboolean input_drag(Tab *tab, const Snapshot *snapshot, const Node *node, const Node *destination,
                    GError **error);
gboolean input_scroll_to(Tab *tab, const Node *node, GError **error);

typedef enum { DRAWN_ALL_ALREADY, DRAWN_NOW, DRAWN_NOWHERE } Drawn;
/* Pages through each list that leaves most of its height undrawn, from the top or with `goes_on`
 * from where it is, until it draws the text. A list that never does is scrolled back. */
Drawn input_scroll_until_drawn(Tab *tab, const char *text, gboolean goes_on, Deadline deadline);

/* Replaces the field's content. */
gboolean input_fill(Tab *tab, const Snapshot *snapshot, const Node *node, const char *text,
                    GError **error);
/* The same with a pause after each key, in a field that was just filled. */
gboolean input_fill_slowly(Tab *tab, const Node *node, const char *text, GError **error);

typedef struct {
    char *text;
    gboolean is_full;          /* at its `maxlength` */
    gboolean has_passed_focus; /* to another field */
} FieldContent;

void field_content_clear(FieldContent *content);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FieldContent, field_content_clear)
/* FALSE if the field is gone, or only catches the keys for an editor. */
gboolean input_read(Tab *tab, const Node *node, FieldContent *content);
gboolean input_focus(Tab *tab, const Node *node, GError **error);
/* Types at the focus. */
gboolean input_type(Tab *tab, const char *text, GError **error);
/* "Enter", "Control+S". */
gboolean input_press(Tab *tab, const char *chord, GError **error);
/* Holds down, or lets go of, the modifiers of a chord such as "Control+Shift"; NULL is none. */
gboolean input_hold_keys(Tab *tab, const char *chord, gboolean down, GError **error);
/* The key of a chord as the DOM names it, lent; NULL if there is no such key. */
const char *input_key_name(const char *chord);

/* Picks the option of a native select by its text. RB_ERROR_MISSING lists the options. */
gboolean input_select(Tab *tab, const Node *node, const char *label, GError **error);
/* `node` is a file input, or a control that opens a file chooser. */
gboolean input_upload(Tab *tab, const Snapshot *snapshot, const Node *node, const GPtrArray *paths,
                      GError **error);
