/* A scenario's table of parameters: the CSV file beside its intent.md. */
#pragma once

#include "launcher/project/cast.h"

/* A table of name to value for each row; none if the scenario has no such file. It is read as
 * spreadsheets save it: commas, semicolons or tabs, quoted cells, a `sep=` line, a title, empty
 * rows. `locale` is the project's, which says what a file that is not Unicode is in. */
GPtrArray *rows_load(const Cast *cast, const char *locale, GError **error);
