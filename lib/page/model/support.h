/* Evidence for and against a reading. Recognisers only add to it, and support_truth weighs it. */
#pragma once

#include <glib.h>

typedef enum { TRUTH_NO, TRUTH_YES, TRUTH_UNKNOWN } Truth;

typedef enum {
    BASIS_MARKUP = 1, /* HTML and ARIA */
    BASIS_SHAPE = 2,  /* the tree of tags and controls, as compared with its neighbours' */
    BASIS_LAYOUT = 4, /* boxes and computed style */
    BASIS_CLASS = 8,  /* words in classes and ids */
    BASIS_WORDS = 16, /* what the text says */
} Basis;

typedef struct {
    Basis pro, con;
    const char *doubt; /* the first objection, as a clause; a literal */
} Support;

static inline Basis basis_if(gboolean holds, Basis basis) {
    return holds ? basis : 0;
}

/* YES: markup or two kinds of evidence for it, and nothing against. NO: markup against it, or two
 * kinds, one of them shape or layout. UNKNOWN: all else. */
Truth support_truth(Support support);
/* `con` may be 0. */
void support_object(Support *support, Basis con, const char *doubt);
/* For evidence that is too common to raise a doubt alone: it counts beside another kind. */
void support_corroborate(Support *support, Basis con, const char *doubt);
/* "markup", "shape and layout". */
char *support_describe(Support support);
/* Why it is not YES, as a clause. */
char *support_explain(Support support);
/* For tests: from now on, these kinds of evidence have no weight. */
void support_ignore(Basis ignored);
