#include "launcher/trial/one_time_codes.h"

#include "launcher/project/totp.h"
#include "lib/base/secrets.h"
#include "lib/language/value.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* A code in the last tenth of its period could lapse before it is sent. */
#define LAPSING_SHARE 10
/* More than the workers of a suite can have reserved: the clock was set back. */
#define MOST_STEPS_AHEAD 64

/* Workers and later commands share it. It holds only the number of the last period. */
static char *find_ledger(Launch *launch, const char *name) {
    g_autofree char *runs = g_build_filename(launch->settings->root, "runs", NULL);
    const char *folder = access(runs, W_OK) == 0 ? runs : launch_get_run_folder(launch, NULL);
    return folder ? g_strdup_printf("%s/.%s", folder, name) : NULL;
}

static gint64 reserve_step(const char *ledger, gint64 step) {
    int file = ledger ? open(ledger, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666) : -1;
    if (file < 0)
        return step;
    flock(file, LOCK_EX);
    gint64 last = 0;
    if (pread(file, &last, sizeof last, 0) == sizeof last && last >= step &&
        last < step + MOST_STEPS_AHEAD)
        step = last + 1;
    if (pwrite(file, &step, sizeof step, 0) != sizeof step)
        unlink(ledger);
    close(file);
    return step;
}

cJSON *one_time_code_issue(Trial *trial, const char *name, GError **error) {
    if (!g_str_has_prefix(name, TOTP_PREFIX) || !g_hash_table_contains(trial->builtins, name)) {
        rb_fail(error, RB_ERROR_REFUSED, "no file of this scenario names that one-time code");
        return NULL;
    }
    g_autoptr(Totp) totp = totp_load(name + strlen(TOTP_PREFIX), error);
    if (!totp)
        return NULL;
    g_autofree char *ledger = find_ledger(trial->launch, name);
    gint64 now_ms = g_get_real_time() / 1000, period_ms = totp->period_s * 1000L;
    gint64 step = reserve_step(ledger, (now_ms + period_ms / LAPSING_SHARE) / period_ms);
    g_autofree char *code = totp_make_code(totp, step);
    secrets_add(name, code);
    return json_object_new("sd", "code", code, "wait_ms",
                           (double)MAX(step * period_ms - now_ms, 0));
}
