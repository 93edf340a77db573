/* One moment of a page as a flat list of nodes in document order (of the flat tree, so shadow
 * roots and frames are in place). Every decision is a pure function over it. */
#pragma once

#include "lib/base/json.h"

/* CSS pixels from the top left of the main frame's viewport. */
typedef struct {
    double x, y, width, height;
} Box;

typedef enum {
    NODE_VISIBLE = 1 << 0,  /* a person sees it, if need be after scrolling */
    NODE_RENDERED = 1 << 1, /* it has a box, though perhaps transparent, clipped or off the page */
    NODE_BLOCK = 1 << 2,    /* its box separates words */
    NODE_DISABLED = 1 << 3,
    NODE_CHECKED = 1 << 4,
    NODE_SELECTED = 1 << 5,
    NODE_PRESSED = 1 << 6,
    NODE_EXPANDED = 1 << 7,
    NODE_FOCUSED = 1 << 8,
    NODE_EDITABLE = 1 << 9,   /* takes typed text: an input, a textarea or an editing host */
    NODE_CLICKABLE = 1 << 10, /* a control, or styled or scripted as one */
    NODE_STRUCK = 1 << 11,
    NODE_INERT = 1 << 12, /* clickable, but inert, deaf to the pointer or with a barred cursor */
    NODE_MODAL = 1 << 13,
    NODE_FRONTED = 1 << 14,  /* a hidden control that is worked through a label or a widget */
    NODE_MIXED = 1 << 15,    /* a checkbox that shows a dash */
    NODE_BORDERED = 1 << 16, /* a border around it, or a shadow */
    NODE_RULED = 1 << 17,    /* a line above or below it */
    NODE_PAINTED = 1 << 18,  /* a background that differs from the one around it */
    NODE_BULLETED = 1 << 19,
    NODE_FLOATING = 1 << 20, /* fixed to the window */
    NODE_COVERED = 1 << 21,  /* a text wholly under an opaque box that is no dialog or banner */
    NODE_RED = 1 << 22,      /* its text or its border */
} NodeFlags;

/* How a text is set. */
typedef struct {
    guint16 size;     /* in pixels */
    guint16 weight;   /* 400 is normal */
    guint16 contrast; /* with its background, from 0 to 100 */
} Type;

/* The snapshot owns every string; none is NULL. Hidden elements are listed too, so that a closed
 * menu or a hidden file input can be found. */
typedef struct Snapshot Snapshot;
typedef struct Node Node;
struct Node {
    guint index; /* in Snapshot.nodes */
    guint end;   /* its descendants are the nodes from index + 1 up to, but without, this */
    Node *parent, *first_child, *next_sibling;
    /* Its parts are the children that show text or a form control. */
    Node *first_part, *next_part, *previous_part;
    guint part_count;
    const char *frame; /* the CDP frame id */
    int ref;           /* names the element to that frame's script while the document lives */
    const char *tag;   /* lower case; "#text" for text */
    const char *role;  /* ARIA role, explicit or implicit */
    const char *name;  /* accessible name */
    const char *text;  /* of a text node */
    const char *value; /* of a form control */
    Box box;
    NodeFlags flags;
    Type type;               /* of a text node */
    const char **attributes; /* name, value, name, value, NULL */
    const Snapshot *snapshot;
    guint text_start, text_end; /* its share of Snapshot.text */
};

#define NODE_FOR_EACH_CHILD(child, node)                                                           \
    for (const Node *child = (node)->first_child; child; child = child->next_sibling)

#define NODE_FOR_EACH_PART(part, node)                                                             \
    for (const Node *part = (node)->first_part; part; part = part->next_part)

/* A data request (fetch or XHR) or a script that got no answer or an error. */
typedef struct {
    char *method, *url;
    int status; /* 0 when no answer came */
} FailedRequest;

struct Snapshot {
    GPtrArray *nodes; /* Node */
    /* The visible text, fields aside. Runs of words in separate boxes are parted by a tab if they
     * stand side by side, else by a newline. */
    GString *text;
    GStringChunk *strings;
    GData *derived; /* what is worked out from it on first use; see snapshot_derive */
    char *url, *title;
    char *language; /* the document's, else the browser's */
    Box viewport;   /* x and y are how far the page is scrolled */

    /* What the browser knows of how the page came to be; set by whoever took the snapshot. */
    char *requested_url;        /* before redirects; NULL if unknown */
    int status;                 /* of the main document; 0 if unknown */
    GPtrArray *failed_requests; /* FailedRequest, owned; never NULL */
    gboolean is_as_left;        /* by the flow, and not loaded afresh */
    /* What the judge typed or chose on its way here, and "" for a button; NULL if nothing. */
    GStrv own_inputs;
};

/* The page script defines `roadbook.snapshot(selectors)`, which returns one frame's facts as a JSON
 * string, `roadbook.element(ref)` and `roadbook.refOf(element)`. */
extern const char snapshot_script[];

/* A frame's parsed facts. The main frame comes first, and a parent before its children. */
typedef struct {
    const char *id;
    const char *parent_id; /* NULL for the main frame */
    int owner_ref;         /* of the iframe element in the parent */
    const cJSON *facts;
} FrameFacts;

Snapshot *snapshot_new(const FrameFacts *frames, guint count, GError **error);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

void snapshot_add_failed_request(Snapshot *snapshot, const char *method, const char *url,
                                 int status);
const Node *snapshot_find_ref(const Snapshot *snapshot, const char *frame, int ref);
/* What `make` gives for the snapshot. It is made once, and freed with the snapshot. */
gpointer snapshot_derive(const Snapshot *snapshot, const char *key,
                         gpointer (*make)(const Snapshot *snapshot), GDestroyNotify release);
/* The page as the judge saves it: title, address, status, visible text, and a line for each
 * control with its value and state. Every Finding's evidence stands verbatim in it. */
char *snapshot_to_text(const Snapshot *snapshot);

/* NULL if the element lacks it. */
const char *node_attribute(const Node *node, const char *name);
/* TRUE also when they are the same node. */
gboolean node_contains(const Node *outer, const Node *inner);
/* The visible text in and below the node, on one line. */
char *node_text(const Node *node);
/* For messages: `the button "Save" in the dialog`, `the cookie banner`. */
char *node_describe(const Snapshot *snapshot, const Node *node);
