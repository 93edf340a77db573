/* What is remembered of an element, and what candidates are compared by. */
#pragma once

#include "lib/page/snapshot/snapshot.h"
#include "runner/memory/words.h"

typedef enum {
    PROPERTY_NAME,
    PROPERTY_ROLE,
    PROPERTY_TAG,
    PROPERTY_TYPE,
    PROPERTY_ID,
    PROPERTY_TEST_ID,
    PROPERTY_FIELD_NAME, /* the `name` attribute */
    PROPERTY_ADDRESS,
    PROPERTY_CLASSES,
    PROPERTY_HINTS,      /* placeholder, title, autocomplete, and the names of its icons */
    PROPERTY_NEIGHBOURS, /* the text just before and after it */
    PROPERTY_SECTION,    /* the heading that it stands under */
    PROPERTY_PATH,       /* /html[1]/body[1]/form[2]/button[1] */
    PROPERTY_LANGUAGE,   /* its page's */
    PROPERTY_COUNT,
} Property;

typedef struct {
    char *properties[PROPERTY_COUNT]; /* NULL when absent; change them with element_set */
    Words *words[PROPERTY_COUNT];     /* read them with element_words */
    Box box;                          /* from the top left of the page */
    gboolean has_box;
    const Node *node; /* lent, if it was described from a snapshot */
} Element;

Element *element_new(void);
void element_free(Element *element);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Element, element_free)

/* NULL or "" removes the property. */
void element_set(Element *element, Property property, const char *text);
/* Worked out on first use, and lent. */
const Words *element_words(const Element *element, Property property);
/* The property's key in files. */
const char *property_key(Property property);

/* From an object with the properties' keys and `box`: [x, y, width, height]. */
Element *element_from_json(const cJSON *object);
