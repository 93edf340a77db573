/* The typed forms that sentences of every language are parsed into. Unused members are zero. */
#pragma once

#include "lib/language/value.h"

typedef enum {
    REGION_PAGE,
    REGION_HEADER,
    REGION_NAVIGATION,
    REGION_MAIN,
    REGION_SIDEBAR,
    REGION_FOOTER,
    REGION_DIALOG,
    REGION_FORM,
    REGION_SECTION,
    REGION_ELEMENT, /* its name is a CSS selector */
    REGION_TEST_ID,
    REGION_LIST,
    REGION_TABLE,
    REGION_ROW,
} RegionKind;

/* Wherever a Region pointer is NULL, the whole page is meant. */
typedef struct Region Region;
struct Region {
    RegionKind kind;
    Value *name;         /* its name, legend, caption or heading; for a row, text that it holds */
    int ordinal;         /* as a Target's: `the first row` */
    char *noun;          /* "order" in `the order list` */
    char *part;          /* "counter" in `the counter in the header` */
    Region *within;      /* the table in `the row with "Ada" in the table "Users"` */
    gboolean is_mention; /* `the row containing`: an action may take a row that only mentions it */
    gboolean is_card;    /* the row was called a card */
    gboolean is_whole;   /* `the whole table`, on all of its pages */
};

static inline gboolean region_is_element(const Region *region) {
    return region != NULL && (region->kind == REGION_ELEMENT || region->kind == REGION_TEST_ID);
}

typedef enum {
    KIND_ANY,
    KIND_BUTTON,
    KIND_LINK,
    KIND_FIELD,
    KIND_CHECKBOX,
    KIND_RADIO,
    KIND_MENU,
    KIND_TAB,
    KIND_OPTION,
    KIND_HEADING,
    KIND_IMAGE,
    KIND_COLUMN, /* its header; checks only */
} TargetKind;

#define ORDINAL_LAST (-1)

/* With only a region, as in `click the row with "Ada"`, the region's own element is meant. */
typedef struct {
    TargetKind kind;
    Value *name;
    int ordinal; /* from 1, or ORDINAL_LAST; 0 when none is given */
    Value *next_to;
    Region *region;
    gboolean focused; /* `the focused field` */
    char *css;        /* `the element "CSS"` in an action, with no region */
} Target;

typedef enum {
    COMPARE_EQUAL,
    COMPARE_MORE,
    COMPARE_LESS,
    COMPARE_AT_LEAST,
    COMPARE_AT_MOST,
    COMPARE_CONTAINS,
    COMPARE_EMPTY, /* takes no value */
    COMPARE_STARTS,
    COMPARE_ENDS,
    COMPARE_MATCHES,
    COMPARE_DATE,
} Comparison;

typedef enum {
    CONTROL_CHECKED,
    CONTROL_ENABLED, /* `disabled` is this, negated */
    CONTROL_SELECTED,
    CONTROL_PRESSED,
    CONTROL_EXPANDED,
    CONTROL_FOCUSED,
    CONTROL_REQUIRED,
    CONTROL_INVALID,
} ControlState;

typedef enum {
    CLAIM_SHOWS,     /* region, value */
    CLAIM_LABELLED,  /* region, label, comparison, value; in a row, the label is a column */
    CLAIM_COUNT,     /* region (a list or table), comparison, value, noun; `is empty` is 0 */
    CLAIM_ITEM_TEXT, /* region (a list, table or row), comparison, value: `whose name is V` */
    CLAIM_FIELD,     /* target, comparison, value */
    CLAIM_STATE,     /* target, state */
    CLAIM_EXISTS,    /* target */
    CLAIM_ORDER,     /* region; value comes before `later` */
    CLAIM_TITLE,     /* comparison, value */
    CLAIM_ADDRESS,   /* comparison, value */
    CLAIM_STATUS,    /* comparison, value */
    CLAIM_SIGN_IN,
    CLAIM_FILE_TEXT, /* value */
    CLAIM_FILE_NAME, /* comparison, value */
    CLAIM_FILE_ROWS, /* comparison, value */
    CLAIM_NO_CONSOLE_ERROR,
    CLAIM_NO_FAILED_REQUEST,
    CLAIM_EVERY,       /* region (a list or table), value: each item shows it; never negated */
    CLAIM_TIMES,       /* region, comparison, value: how often it shows `label` */
    CLAIM_SORTED,      /* region, label (a column), comparison: LESS ascends, MORE descends */
    CLAIM_STRUCK,      /* region, value */
    CLAIM_DONE,        /* region (a row) */
    CLAIM_PLACEHOLDER, /* target, comparison, value */
    CLAIM_PAGE_NAME,   /* value; never negated */
    CLAIM_PATTERN,     /* region, value */
    CLAIM_LINK,        /* target, value: where it leads */
    CLAIM_OFFER,       /* target, value */
    CLAIM_ERROR,       /* target, value */
    CLAIM_TALLY,       /* target, comparison, value: how many there are, by a named value */
    CLAIM_ELEMENTS,    /* region (a selector or test id), comparison, value: how many there are */
    CLAIM_SOME,        /* region (a list or table) or target; comparison, value: of how many of its
                          rows or of those elements `each` holds; with no value, of all */
    CLAIM_FREE,        /* the check's words can only be bound on a page; value: why */
} ClaimKind;

/* One clause of a check, with its subject filled in from the clause before where needed. */
typedef struct Claim Claim;
struct Claim {
    ClaimKind kind;
    gboolean negated;
    Region *region;
    Target *target;
    Value *label;
    Comparison comparison;
    Value *value;
    Value *later;
    ControlState state;
    char *noun;        /* "orders" in `3 orders`; NULL for item, row and the like */
    gboolean is_drawn; /* `on this page`: what a list holds beyond that does not count */
    Claim *each;       /* said of one row or element, so it has no region */
    Claim *other; /* in place of `value`: `the value of` its label, in its region or this one */
};

/* What decides a claim. Only the judge has any but the page. */
typedef enum { SOURCE_PAGE, SOURCE_FILE, SOURCE_LOG, SOURCE_WALK } ClaimSource;

ClaimSource claim_get_source(const Claim *claim);
/* Whether it could be said of a whole list, which is read page by page. */
gboolean claim_can_be_walked(const Claim *claim);

typedef struct {
    char *text;        /* as written */
    GPtrArray *claims; /* Claim: all must hold */
    /* If some of its names have no quotes, the page may bear out another reading of `text`. */
    gboolean has_bare_names;
} Check;

gboolean check_is_free(const Check *check);
gboolean check_has_source(const Check *check, ClaimSource source);
/* Whether one snapshot decides all of it. */
gboolean check_is_on_page(const Check *check);

typedef enum {
    ACTION_OPEN, /* value */
    ACTION_RELOAD,
    ACTION_BACK,
    ACTION_SWITCH_WINDOW, /* value */
    ACTION_CLOSE_WINDOW,
    ACTION_CLICK,        /* target, modifiers */
    ACTION_DOUBLE_CLICK, /* target, modifiers */
    ACTION_RIGHT_CLICK,  /* target, modifiers */
    ACTION_HOVER,        /* target */
    ACTION_TYPE,         /* value, target */
    ACTION_FILL_FORM,    /* target, if the sentence names a form */
    ACTION_CLEAR,        /* target */
    ACTION_PRESS,        /* name: "Enter", "Control+S"; target, if one is named */
    ACTION_CHOOSE,       /* value, target */
    ACTION_TICK,         /* target */
    ACTION_UNTICK,       /* target */
    ACTION_UPLOAD,       /* value, more_files, target */
    ACTION_DRAG,         /* target, destination */
    ACTION_SCROLL,       /* target */
    ACTION_ACCEPT_DIALOG,
    ACTION_DISMISS_DIALOG,
    ACTION_ANSWER_DIALOG,    /* value */
    ACTION_WAIT_UNTIL,       /* check */
    ACTION_WAIT,             /* milliseconds */
    ACTION_REMEMBER_ADDRESS, /* name */
    ACTION_REMEMBER_COUNT,   /* region, noun, name */
    ACTION_REMEMBER_MATCH,   /* value (a regex), region, name */
    ACTION_REMEMBER_VALUE,   /* target, name */
    ACTION_DO,               /* name, arguments */
    ACTION_AS,               /* name */
    ACTION_AS_VISITOR,
    ACTION_MOCK_FAILURE, /* name (a method), value (an address), status */
    ACTION_MOCK_ANSWER,  /* name, value, file */
} ActionKind;

typedef struct {
    char *name;
    Value *value;
} Argument;

typedef struct {
    ActionKind kind;
    char *text; /* as written */
    Target *target, *destination;
    Value *value;
    char *name;
    Check *check;
    gint64 milliseconds;
    GPtrArray *arguments;  /* Argument */
    gboolean optional;     /* `if it is there` */
    char *modifiers;       /* the keys that are held: "Shift", "Control+Alt" */
    GPtrArray *more_files; /* Value; NULL where there is one file */
    Region *region;
    char *noun;        /* as a Claim's */
    gboolean is_drawn; /* as a Claim's */
    int status;
    Value *file;
} Action;

/* The `go` of a step in expect.yaml. */
typedef struct {
    Value *address;    /* NULL when there are only describing words */
    char *description; /* those words; may be NULL */
    char *persona;     /* `as NAME` */
    gboolean as_visitor;
    gboolean stays;   /* `stay on the page`, with which nothing else is set */
    GPtrArray *moves; /* Action, one for each `then`: click, type, choose or Enter; never NULL */
} Route;

/* Exactly one member is set. */
typedef struct {
    Target *never_click;
    Value *never_open; /* a path */
    Check *must_hold;
} RedLine;

gboolean action_remembers(const Action *action);

Target *target_copy(const Target *target);
Region *region_copy(const Region *region);
Claim *claim_copy(const Claim *claim);

void region_free(Region *region);
void target_free(Target *target);
void claim_free(Claim *claim);
void argument_free(Argument *argument);
void check_free(Check *check);
void action_free(Action *action);
void route_free(Route *route);
void red_line_free(RedLine *red_line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, region_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Claim, claim_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Check, check_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Action, action_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Route, route_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RedLine, red_line_free)
