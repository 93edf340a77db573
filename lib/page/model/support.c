#include "lib/page/model/support.h"

static Basis ignored_bases;

static gboolean are_several(Basis bases) {
    return (bases & (bases - 1)) != 0;
}

Truth support_truth(Support support) {
    Basis pro = support.pro & ~ignored_bases, con = support.con & ~ignored_bases;
    if (con & BASIS_MARKUP || (are_several(con) && con & (BASIS_SHAPE | BASIS_LAYOUT)))
        return TRUTH_NO;
    return !con && (pro & BASIS_MARKUP || are_several(pro)) ? TRUTH_YES : TRUTH_UNKNOWN;
}

void support_object(Support *support, Basis con, const char *doubt) {
    if (con && !support->con)
        support->doubt = doubt;
    support->con |= con;
}

void support_corroborate(Support *support, Basis con, const char *doubt) {
    if (are_several(support->con | con))
        support_object(support, con, doubt);
}

char *support_describe(Support support) {
    static const char *const names[] = {"markup", "shape", "layout", "class names", "wording"};
    GString *text = g_string_new(NULL);
    Basis left = support.pro & BASIS_MARKUP ? BASIS_MARKUP : support.pro;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!(left & 1U << i))
            continue;
        left &= ~(1U << i);
        g_string_append_printf(text, "%s%s", !text->len ? "" : left ? ", " : " and ", names[i]);
    }
    return g_string_free(text, FALSE);
}

char *support_explain(Support support) {
    g_autofree char *bases = support_describe(support);
    return support.doubt ? g_strdup(support.doubt)
           : *bases      ? g_strconcat("nothing but its ", bases, " speaks for it", NULL)
                         : g_strdup("nothing speaks for it");
}

void support_ignore(Basis ignored) {
    ignored_bases = ignored;
}
