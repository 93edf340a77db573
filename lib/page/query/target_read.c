/* What `remember the value of` takes from the page. */
#include "lib/base/error.h"
#include "lib/page/model/pairs.h"
#include "lib/page/query/find.h"
#include "lib/page/query/region.h"

static char *read_labelled(const Snapshot *snapshot, const Target *target, GHashTable *values,
                           GError **error) {
    g_autofree char *label = value_resolve(target->name, values, error);
    g_autoptr(GPtrArray) place =
        label ? region_find_place(snapshot, target->region, values, error) : NULL;
    if (!place)
        return NULL;
    g_autoptr(GPtrArray) found = pairs_find(place, label);
    const Pair *first = found->len ? found->pdata[0] : NULL;
    for (guint i = 0; i < found->len; i++) {
        const Pair *other = found->pdata[i];
        if (!pair_has_value(other) || !pairs_get_sure(found)) {
            rb_fail(error, RB_ERROR_AMBIGUOUS, "\"%s\" has no one value in words", label);
            return NULL;
        }
        if (!g_str_equal(other->value, first->value)) {
            rb_fail(error, RB_ERROR_AMBIGUOUS, "\"%s\" has several values: \"%s\" and \"%s\"",
                    label, first->value, other->value);
            return NULL;
        }
    }
    return first ? g_strdup(first->value) : NULL;
}

char *target_read(const Snapshot *snapshot, const Target *target, GHashTable *values,
                  GError **error) {
    g_autoptr(GError) failure = NULL;
    gboolean is_label = target->name && !target->kind && !target->ordinal && !target->next_to;
    char *value = is_label ? read_labelled(snapshot, target, values, &failure) : NULL;
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    if (value || (error && *error))
        return value;
    const Node *node = target_find(snapshot, target, USE_READ, values, error);
    return !node ? NULL : node_is_field(node) ? node_field_value(node) : node_text(node);
}
