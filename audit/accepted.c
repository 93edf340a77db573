#include "audit/accepted.h"

#include "audit/issue.h"
#include "lib/base/source.h"

GHashTable *accepted_load(const char *path, GError **error) {
    g_autoptr(GHashTable) reasons = string_table_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&reasons);
    g_autoptr(Source) source = source_load(path, error);
    if (!source)
        return NULL;
    for (guint i = 0; i < source->line_count; i++) {
        guint indent = (guint)strspn(source->lines[i], " \t");
        const char *line = source->lines[i] + indent;
        if (!*line || *line == '#')
            continue;
        gsize length = strcspn(line, " \t:#");
        g_autofree char *id = g_ascii_strdown(line, (gssize)length);
        if (!issue_id_is_valid(id)) {
            source_fail(source, (Mark){i + 1, indent + 1}, error,
                        "copy the id from the report, and write the reason after it",
                        "this is not the id of an issue");
            return NULL;
        }
        const char *reason = line + length + strspn(line + length, " \t:#");
        g_hash_table_replace(reasons, g_steal_pointer(&id), g_strchomp(g_strdup(reason)));
    }
    return g_steal_pointer(&reasons);
}
