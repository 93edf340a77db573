/* Exact decimals, read as a page's locale writes them. */
#pragma once

#include "lib/language/value.h"

typedef struct {
    gint64 digits;
    int scale; /* how many of them follow the point */
} Decimal;

/* Reads a text that holds exactly one number, with any sign, currency or unit around it. An
 * abbreviation such as 1.2k is not exact, and is refused. `unit`, if given, gets the rest. */
gboolean decimal_read(const char *text, const char *language, Decimal *number, char **unit);
/* FALSE past 18 digits. */
gboolean decimal_apply(Decimal a, Arithmetic arithmetic, Decimal b, Decimal *result);
int decimal_compare(Decimal a, Decimal b);
char *decimal_format(Decimal number);
