#include "lib/cure/variants.h"

#include "lib/base/text.h"
#include "lib/language/build.h"
#include "lib/page/snapshot/words.h"

#define SHORTEST_WITH_SLIP 6

Claim *variant_add(Doubt *doubt) {
    Claim *variant = claim_copy(doubt->claim);
    g_ptr_array_add(doubt->variants, variant);
    return variant;
}

Claim *variant_add_in(Doubt *doubt, Region *region) {
    if (!region)
        return NULL;
    Claim *variant = variant_add(doubt);
    Region **own = variant->target ? &variant->target->region : &variant->region;
    region_free(*own);
    *own = region;
    region_use_values(region, doubt->values);
    return variant;
}

char *doubt_resolve(const Doubt *doubt, const Value *value) {
    return value ? value_resolve(value, doubt->values, NULL) : NULL;
}

const Place *doubt_get_place(const Doubt *doubt, guint index) {
    const Meaning *meaning = doubt->meanings->pdata[index];
    return meaning->least ? meaning->least : meaning->scope;
}

void region_use_values(Region *region, GHashTable *values) {
    if (!region || !values)
        return;
    GHashTableIter all;
    gpointer name = NULL, text = NULL;
    g_hash_table_iter_init(&all, values);
    while (region->name && region->kind == REGION_ROW && g_hash_table_iter_next(&all, &name, &text))
        if (g_str_equal(region->name->pattern, text)) {
            g_free(region->name->pattern);
            region->name->pattern = g_strdup_printf("{%s}", (const char *)name);
        }
    region_use_values(region->within, values);
}

gboolean names_are_near(const char *written, const char *shown) {
    g_autofree char *one = name_normalize(written), *other = name_normalize(shown);
    /* A letter too few at the end is a slip. Elsewhere in a short word, or before it, it makes
     * another: "Send" and "Sent", "Typical" and "Atypical". */
    gboolean is_slip = text_edit_distance(one, other) == 1 &&
                       (g_str_has_prefix(other, one) ||
                        (g_utf8_strlen(one, -1) >= SHORTEST_WITH_SLIP &&
                         !g_str_has_suffix(one, other) && !g_str_has_suffix(other, one)));
    return *one && *other && !g_str_equal(one, other) &&
           (is_slip || words_find(other, one) == MATCH_WHOLE ||
            words_find(one, other) == MATCH_WHOLE);
}
