#include "lib/language/sentence.h"
#include "lib/language/phrases.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Check) check = check_parse(text, size % 16 ? NULL : &error);
    g_autoptr(Action) action = action_parse(text, NULL);
    g_autoptr(Route) route = route_parse(text, NULL);
    g_autoptr(RedLine) red_line = red_line_parse(text, NULL);
    g_autoptr(Check) free_check = size % 8 ? NULL : check_parse_freely(text, NULL);
    g_auto(GStrv) forms = free_check ? sentence_list_forms(text) : NULL;
    g_auto(GStrv) parts = actions_split(text);
    for (Language language = LANGUAGE_ENGLISH; language <= LANGUAGE_CHINESE; language++) {
        g_free(check ? check_format(check, language) : NULL);
        g_free(action ? action_format(action, language) : NULL);
    }
    return 0;
}
