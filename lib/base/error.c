#include "lib/base/error.h"

G_DEFINE_QUARK(roadbook_error, rb_error)

gboolean rb_fail(GError **error, RbError code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(RB_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}
