#include "runner/memory/element.h"

#include "lib/base/text.h"

static const struct {
    const char *key;
    gboolean is_code;
} properties[PROPERTY_COUNT] = {
    [PROPERTY_NAME] = {"name"},
    [PROPERTY_ROLE] = {"role"},
    [PROPERTY_TAG] = {"tag"},
    [PROPERTY_TYPE] = {"type"},
    [PROPERTY_ID] = {"id", TRUE},
    [PROPERTY_TEST_ID] = {"test_id", TRUE},
    [PROPERTY_FIELD_NAME] = {"field_name", TRUE},
    [PROPERTY_ADDRESS] = {"address", TRUE},
    [PROPERTY_CLASSES] = {"classes", TRUE},
    [PROPERTY_HINTS] = {"hints", TRUE},
    [PROPERTY_NEIGHBOURS] = {"neighbours"},
    [PROPERTY_SECTION] = {"section"},
    [PROPERTY_PATH] = {"path"},
    [PROPERTY_LANGUAGE] = {"language"},
};

Element *element_new(void) {
    return g_new0(Element, 1);
}

void element_free(Element *element) {
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        g_free(element->properties[property]);
        g_free(element->words[property]);
    }
    g_free(element);
}

/* Without the scheme and a closing slash or .html. A bare # leads nowhere. */
static char *plain_address(const char *address) {
    if (g_str_has_prefix(address, "javascript:") || g_str_has_suffix(address, "#"))
        return NULL;
    const char *start = g_uri_peek_scheme(address) ? strstr(address, "://") : NULL;
    start = start ? start + strlen("://") : address;
    gsize length = strlen(start) - (g_str_has_suffix(start, ".html") ? strlen(".html") : 0);
    return g_strndup(start, length > 1 && start[length - 1] == '/' ? length - 1 : length);
}

void element_set(Element *element, Property property, const char *text) {
    char *copy = text_is_empty(text)            ? NULL
                 : property == PROPERTY_ADDRESS ? plain_address(text)
                                                : g_strdup(text);
    g_free(element->properties[property]);
    element->properties[property] = copy;
    g_clear_pointer(&element->words[property], g_free);
}

const Words *element_words(const Element *element, Property property) {
    Words **cached = (Words **)&element->words[property];
    const char *text = element->properties[property];
    if (!*cached)
        *cached = properties[property].is_code ? words_from_code(text) : words_new(text);
    return *cached;
}

const char *property_key(Property property) {
    return properties[property].key;
}

Element *element_from_json(const cJSON *object) {
    Element *element = element_new();
    for (Property property = 0; property < PROPERTY_COUNT; property++)
        element_set(element, property, json_string(object, property_key(property)));
    const cJSON *box = json_get(object, "box");
    element->has_box = cJSON_GetArraySize(box) == 4;
    double *sides[] = {&element->box.x, &element->box.y, &element->box.width, &element->box.height};
    for (int i = 0; element->has_box && i < 4; i++)
        *sides[i] = cJSON_GetArrayItem(box, i)->valuedouble;
    return element;
}
