/* bench-phrasing FILE: how each check in a file is read. A line is a sentence; whatever follows
 * " => " on it is a label, for tests/unit/test_language.c. */
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "lib/language/sentence.h"

int main(int argc, char **argv) {
    g_autofree char *contents = NULL;
    g_autoptr(GError) error = NULL;
    setlocale(LC_CTYPE, "");
    if (argc != 2 || !g_file_get_contents(argv[1], &contents, NULL, &error)) {
        fprintf(stderr, "%s\n", error ? error->message : "usage: bench-phrasing FILE");
        return 2;
    }
    const char *text = g_str_has_prefix(contents, "\xEF\xBB\xBF") ? contents + 3 : contents;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint total = 0, understood = 0;
    gint64 spent_us = 0;
    for (char **line = lines; *line; line++) {
        char *label = strstr(*line, " => ");
        if (label)
            *label = '\0';
        if (!*g_strstrip(*line) || **line == '#')
            continue;
        g_autoptr(GError) refusal = NULL;
        gint64 start_us = g_get_monotonic_time();
        g_autoptr(Check) check = check_parse(*line, &refusal);
        spent_us += g_get_monotonic_time() - start_us;
        g_autofree char *exact = check ? check_format(check, LANGUAGE_ENGLISH) : NULL;
        printf("%s => %s%s\n", *line, check ? exact : "refused: ", check ? "" : refusal->message);
        total++;
        understood += check != NULL;
    }
    printf("# %u of %u understood, %.1f ms a sentence\n", understood, total,
           total ? (double)spent_us / 1000 / total : 0);
    return 0;
}
