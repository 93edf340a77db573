/* Writing YAML. */
#include "lib/base/tree.h"

#include "lib/base/error.h"

#include <yaml.h>

static int append_output(void *out, unsigned char *bytes, size_t length) {
    g_string_append_len(out, (const char *)bytes, (gssize)length);
    return 1;
}

/* Quotes keep text from being read back as anything else; only escapes keep every line break. */
static yaml_scalar_style_t style_for(const char *text) {
    if (*text && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz_")] && !g_str_equal(text, "null"))
        return YAML_PLAIN_SCALAR_STYLE;
    if (strpbrk(text, "\n\r") || strstr(text, "\xC2\x85") || strstr(text, "\u2028") ||
        strstr(text, "\u2029"))
        return YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    return YAML_SINGLE_QUOTED_SCALAR_STYLE;
}

static int add_scalar(yaml_document_t *document, const char *text, yaml_scalar_style_t style) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return yaml_document_add_scalar(document, NULL, (yaml_char_t *)valid, -1, style);
}

static int add_node(yaml_document_t *document, const cJSON *json) {
    if (cJSON_IsString(json))
        return add_scalar(document, json->valuestring, style_for(json->valuestring));
    if (!cJSON_IsArray(json) && !cJSON_IsObject(json)) {
        g_autofree char *literal = json_print(json);
        return add_scalar(document, literal, YAML_PLAIN_SCALAR_STYLE);
    }
    int node = cJSON_IsArray(json)
                   ? yaml_document_add_sequence(document, NULL, YAML_BLOCK_SEQUENCE_STYLE)
                   : yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, json) {
        int value = add_node(document, child);
        if (cJSON_IsArray(json))
            yaml_document_append_sequence_item(document, node, value);
        else
            yaml_document_append_mapping_pair(
                document, node, add_scalar(document, child->string, style_for(child->string)),
                value);
    }
    return node;
}

gboolean tree_save(cJSON *object, const char *path, GError **error) {
    yaml_document_t document;
    yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    add_node(&document, object);
    cJSON_Delete(object);

    g_autoptr(GString) out = g_string_new("version: 1\n");
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_output, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    gboolean emitted = yaml_emitter_dump(&emitter, &document) && yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
    if (!emitted)
        return rb_fail(error, RB_ERROR_FAILED, "%s could not be written as YAML", path);
    /* Only private and run folders are written to, which need not outlast a power cut. */
    return g_file_set_contents_full(path, out->str, (gssize)out->len, G_FILE_SET_CONTENTS_NONE,
                                    0666, error);
}
