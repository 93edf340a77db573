/* Keeps the sentences of expect.yaml from YAML's rules. Each unquoted sentence is set aside, and
 * libyaml sees a stand-in of the same width, so that every mark still points into the file. */
#pragma once

#include "lib/base/tree.h"

/* Like tree_parse, but each text is as it was typed. */
Tree *as_typed_parse(const Source *source, GError **error);
