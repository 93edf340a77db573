#include "runner/memory/matcher.h"

#include <math.h>
#include <string.h>

/* Agreement and disagreement weigh differently: an id that stayed says much, while one that
 * changed says little. The score is the share of all evidence that speaks for the candidate. */
typedef struct {
    double agrees, differs;
    double lacks; /* against, when only the remembered element has the property */
} Weight;

typedef struct {
    double in_favour, against;
} Evidence;

static const Weight weights[PROPERTY_COUNT] = {
    [PROPERTY_NAME] = {5, 5, 2},
    [PROPERTY_ROLE] = {0.3, 0.5, 4},
    [PROPERTY_TAG] = {0.3, 1},
    [PROPERTY_TYPE] = {0.5, 0.5, 0.1},
    [PROPERTY_ID] = {4, 0.5, 0.2},
    [PROPERTY_TEST_ID] = {6, 2, 0.2},
    [PROPERTY_FIELD_NAME] = {4, 1, 0.3},
    [PROPERTY_ADDRESS] = {3, 1.5, 0.7},
    [PROPERTY_CLASSES] = {1.5, 0.3, 0.1},
    [PROPERTY_HINTS] = {2, 0.3, 0.1},
    [PROPERTY_NEIGHBOURS] = {1.5, 1, 0.3},
    [PROPERTY_SECTION] = {0.5, 0.5, 0.1},
};
static const Weight path_weight = {1, 0.3};
static const Weight place_weight = {1.5, 0.5};
static const Weight form_weight = {0, 1.5};
static const Weight size_weight = {0.5, 0.5};

/* At these distances, in pixels, half of the place's likeness is gone. Pages grow downwards. */
#define HALF_DISTANCE_ACROSS 300.0
#define HALF_DISTANCE_DOWN 200.0
/* What is left of the score of an element that is somewhere else altogether. It is more likely a
 * namesake, like the footer's copy of a link in the header. */
#define ELSEWHERE_SHARE 0.62
/* Names that differ only in their endings are not quite the same. */
#define RESPELLED_LIKENESS 0.85
/* What is left of a name's weight against, given an identifier or another language. */
#define RENAMED_SHARE 0.3
/* An icon or an attribute that says the name is a little less than the name. */
#define UNSPOKEN_NAME_LIKENESS 0.85
/* An id like input-3 may well be another element's after the next build. */
#define GENERATED_ID_SHARE 0.15

static void weigh(Evidence *evidence, Weight weight, double likeness) {
    evidence->in_favour += weight.agrees * likeness;
    evidence->against += weight.differs * (1 - likeness);
}

gboolean elements_differ_in_language(const Element *a, const Element *b) {
    const char *one = a->properties[PROPERTY_LANGUAGE], *other = b->properties[PROPERTY_LANGUAGE];
    return one && other && g_ascii_strncasecmp(one, other, 2) != 0;
}

/* How much of `name` the icons and attributes of the element say. */
static double unspoken_likeness(const Words *name, const Element *nameless) {
    static const Property sources[] = {PROPERTY_HINTS, PROPERTY_ID, PROPERTY_TEST_ID,
                                       PROPERTY_FIELD_NAME, PROPERTY_CLASSES};
    double best = 0;
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        const Words *said = element_words(nameless, sources[i]);
        best = fmax(best, fmax(words_coverage(name, said), words_similarity(name, said)));
    }
    return best * UNSPOKEN_NAME_LIKENESS;
}

static void weigh_name(Evidence *evidence, const Element *old, const Element *new, Weight weight) {
    const Words *before = element_words(old, PROPERTY_NAME);
    const Words *after = element_words(new, PROPERTY_NAME);
    if (before->count && after->count) {
        double likeness = words_similarity(before, after);
        gboolean respelled = likeness == 1 && before->spelling != after->spelling;
        weigh(evidence, weight, respelled ? RESPELLED_LIKENESS : likeness);
        return;
    }
    weight.differs = weight.lacks;
    if (before->count)
        weigh(evidence, weight, unspoken_likeness(before, new));
    else if (after->count)
        weigh(evidence, weight, unspoken_likeness(after, old));
    else if (old->properties[PROPERTY_ID])
        weigh(evidence, weight, unspoken_likeness(element_words(old, PROPERTY_ID), new));
}

#define MAX_PATH_STEPS 40

typedef struct {
    guint count;
    guint tags[MAX_PATH_STEPS], places[MAX_PATH_STEPS];
} Steps;

static void read_steps(const char *path, Steps *steps) {
    steps->count = 0;
    for (const char *at = path; *at == '/' && steps->count < MAX_PATH_STEPS; steps->count++) {
        guint tag = 0, place = 0;
        for (at++; *at && *at != '[' && *at != '/'; at++)
            tag = tag * 31 + (guchar)*at;
        for (; *at && *at != '/'; at++)
            place = place * 31 + (guchar)*at;
        steps->tags[steps->count] = tag;
        steps->places[steps->count] = place;
    }
}

/* By the longest run of steps in common, where the same tag in another place counts for most. */
static double path_likeness(const char *one, const char *other) {
    Steps a, b;
    read_steps(one, &a);
    read_steps(other, &b);
    int row[MAX_PATH_STEPS + 1] = {0};
    for (guint i = 0; i < a.count; i++) {
        int diagonal = 0;
        for (guint j = 0; j < b.count; j++) {
            int gain = a.tags[i] != b.tags[j] ? 0 : a.places[i] == b.places[j] ? 4 : 3;
            int best = MAX(diagonal + gain, MAX(row[j], row[j + 1]));
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    double share = row[b.count] / (4.0 * MAX(MAX(a.count, b.count), 1));
    return share * share;
}

static double property_likeness(const Element *old, const Element *new, Property property) {
    const char *before = old->properties[property], *after = new->properties[property];
    if (g_ascii_strcasecmp(before, after) == 0)
        return 1;
    if (property == PROPERTY_ROLE || property == PROPERTY_TAG || property == PROPERTY_TYPE)
        return 0;
    const Words *a = element_words(old, property), *b = element_words(new, property);
    if (property == PROPERTY_SECTION)
        return words_similarity(a, b);
    double overlap = words_overlap(a, b);
    /* Siblings share most of an identifier, so a part of one is worth little. */
    if (property == PROPERTY_NEIGHBOURS || (property == PROPERTY_CLASSES && overlap == 1))
        return overlap;
    return 0.6 * overlap * overlap * overlap;
}

static gboolean looks_generated(const char *id) {
    return strpbrk(id, "0123456789:") != NULL;
}

static gboolean share(const Element *a, const Element *b, Property property) {
    return a->properties[property] && !g_strcmp0(a->properties[property], b->properties[property]);
}

/* By what no other element of a page has. */
static gboolean share_id(const Element *a, const Element *b) {
    return share(a, b, PROPERTY_TEST_ID) ||
           (share(a, b, PROPERTY_ID) && !looks_generated(a->properties[PROPERTY_ID]));
}

gboolean elements_share_identifier(const Element *a, const Element *b) {
    /* Radios and submit buttons have one name for several. */
    const char *role = a->properties[PROPERTY_ROLE];
    gboolean is_field = role && share(a, b, PROPERTY_ROLE) && !g_str_equal(role, "button") &&
                        !g_str_equal(role, "radio") && !g_str_equal(role, "link");
    return share_id(a, b) || (is_field && share(a, b, PROPERTY_FIELD_NAME));
}

static double ratio(double a, double b) {
    return (fmin(a, b) + 1) / (fmax(a, b) + 1);
}

static gboolean crosses(const char *before, const char *after, const char *step) {
    return !strstr(before, step) != !strstr(after, step);
}

/* Returns how well, from 0 to 1, the new element stands where the old one would now. */
static double weigh_whereabouts(Evidence *evidence, const Element *old, const Element *new) {
    const char *before = old->properties[PROPERTY_PATH], *after = new->properties[PROPERTY_PATH];
    if (!before || !after || !old->has_box || !new->has_box)
        return 1;
    Box a = old->box, b = new->box;
    double across = fmin(fabs(a.x - b.x), fabs(a.x + a.width / 2 - b.x - b.width / 2));
    across /= HALF_DISTANCE_ACROSS;
    double down = fabs(a.y - b.y) / (HALF_DISTANCE_DOWN + fmin(fabs(a.y), fabs(b.y)));
    double path = path_likeness(before, after);
    weigh(evidence, place_weight, exp2(-hypot(across, down)));
    weigh(evidence, path_weight, path);
    weigh(evidence, form_weight, !crosses(before, after, "/form["));
    weigh(evidence, size_weight, sqrt(ratio(a.width, b.width) * ratio(a.height, b.height)));
    /* It stayed at its height, or was pushed down along with the markup around it. */
    double stayed = exp2(-hypot(across / 5, down)), pushed = exp2(-across) * path;
    gboolean crossed = crosses(before, after, "/footer[") && down > 1;
    return crossed ? 0 : fmax(stayed, pushed);
}

static double score(const Element *old, const Element *new, const Weight *page_weights) {
    Evidence evidence = {0};
    Weight name_weight = weights[PROPERTY_NAME];
    if (elements_share_identifier(old, new) || elements_differ_in_language(old, new))
        name_weight.differs *= RENAMED_SHARE;
    weigh_name(&evidence, old, new, name_weight);
    for (Property property = PROPERTY_NAME + 1; property < PROPERTY_PATH; property++) {
        if (old->properties[property] && new->properties[property])
            weigh(&evidence, page_weights[property], property_likeness(old, new, property));
        else if (old->properties[property])
            evidence.against += page_weights[property].lacks;
    }
    double whereabouts = weigh_whereabouts(&evidence, old, new);
    double support = evidence.in_favour / fmax(evidence.in_favour + evidence.against, 1);
    if (share_id(old, new))
        return support;
    return support * (1 - (1 - ELSEWHERE_SHARE) * (1 - whereabouts) * (1 - whereabouts));
}

/* A value that many of the page's elements share does not single one out. */
static void weigh_for_page(const Element *old, const GPtrArray *candidates, Weight *page_weights) {
    memcpy(page_weights, weights, sizeof weights);
    for (Property property = PROPERTY_ID; property <= PROPERTY_HINTS; property++) {
        const char *value = old->properties[property];
        guint sharers = 0;
        for (guint i = 0; value && i < candidates->len; i++)
            sharers += !g_strcmp0(value, ((Element *)candidates->pdata[i])->properties[property]);
        page_weights[property].agrees /= sqrt(MAX(sharers, 1));
    }
    if (old->properties[PROPERTY_ID] && looks_generated(old->properties[PROPERTY_ID]))
        page_weights[PROPERTY_ID].agrees *= GENERATED_ID_SHARE;
}

static gboolean is_inside(const Element *inner, const Element *outer) {
    const char *path = inner->properties[PROPERTY_PATH], *start = outer->properties[PROPERTY_PATH];
    return path && start && g_str_has_prefix(path, start) && path[strlen(start)] == '/';
}

ElementMatch match_element(const GPtrArray *variants, const GPtrArray *candidates) {
    g_autofree double *scores = g_new0(double, candidates->len + 1);
    for (guint v = 0; v < variants->len; v++) {
        Weight page_weights[PROPERTY_COUNT];
        weigh_for_page(variants->pdata[v], candidates, page_weights);
        for (guint i = 0; i < candidates->len; i++)
            scores[i] =
                fmax(scores[i], score(variants->pdata[v], candidates->pdata[i], page_weights));
    }
    ElementMatch match = {-1, -1};
    for (guint i = 0; i < candidates->len; i++)
        if (match.best < 0 || scores[i] > match.score)
            match = (ElementMatch){(int)i, -1, scores[i]};
    for (guint i = 0; i < candidates->len; i++) {
        const Element *best = candidates->pdata[match.best], *other = candidates->pdata[i];
        /* A link, its list item and its label are one thing to a person. */
        if (other == best || is_inside(other, best) || is_inside(best, other))
            continue;
        if (scores[i] > match.runner_up_score) {
            match.runner_up = (int)i;
            match.runner_up_score = scores[i];
        }
    }
    return match;
}
