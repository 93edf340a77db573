/* What a rule found in one layout. */
#pragma once

#include "audit/layout.h"

typedef enum {
    CATEGORY_OVERLAP,
    CATEGORY_CLIPPING,
    CATEGORY_HORIZONTAL_OVERFLOW,
    CATEGORY_VERTICAL_OVERFLOW,
    CATEGORY_CTA_VISIBILITY,
    CATEGORY_RENDER_ERROR,
    CATEGORY_OTHER,
} Category;

typedef enum { SEVERITY_MINOR, SEVERITY_MAJOR, SEVERITY_CRITICAL } Severity;

/* In the order of the enums, NULL-terminated. */
extern const char *const category_names[];
extern const char *const severity_names[];
/* The index of `name` in one of those, in any letter case, or -1. */
int audit_name_index(const char *const *names, const char *name);

/* What a hit test must show before the fault counts. */
typedef enum {
    PROOF_NONE,
    PROOF_BOTH_SHOW,    /* nothing opaque lies over the subject or the other */
    PROOF_BOTH_THERE,   /* both are at the spot, whichever is on top */
    PROOF_OTHER_ON_TOP, /* the other is drawn over the subject */
    PROOF_TAP_TAKEN,    /* a tap on the subject lands on the other */
} Proof;

/* An element whose CSS may be the cause. */
typedef struct {
    const Shape *shape;
    const char *properties; /* static; see cause_find */
} Suspect;

typedef struct {
    const char *rule; /* static; with the subject's selector, it identifies the fault */
    Category category;
    Severity severity;
    double confidence;
    const Shape *subject; /* NULL for the page as a whole */
    const Shape *other;   /* what it collides with, or what is cut; may be NULL */
    const Shape *anchor;  /* what `area` scrolls with */
    Area area;            /* to outline */
    Area spot;            /* whose middle is hit-tested and brought into view */
    double pixels;        /* how large the fault is */
    Proof proof;
    char *summary, *description;
    cJSON *evidence;
    GArray *suspects; /* Suspect, the likeliest first */
} Fault;

GPtrArray *faults_new(void);
/* Adds a copy of `fields` and lends it. Takes their strings and evidence. */
Fault *faults_add(GPtrArray *faults, Fault fields);
void fault_suspect(Fault *fault, const Shape *shape, const char *properties);
/* Names the fault within its screen, alike in every setting and run. */
char *fault_key(const Fault *fault);
gboolean fault_is_worse(const Fault *a, const Fault *b);
/* `stack` is the refs of the elements at the fault's spot, the topmost first. */
gboolean fault_is_proven(const Fault *fault, const Layout *layout, const cJSON *stack);
