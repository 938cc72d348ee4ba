#include "app/commands/drills/history.h"

#include "app/platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* A miss comes back after so many other drills, or so many seconds. */
enum { ROUNDS_AFTER_MISS = 2, SECONDS_AFTER_MISS = 600, DAY = 86400 };

struct event {
    int64_t microseconds;
    char *name;
    bool begins_round, is_right;
};

static char *history_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "hashscope", "progress", NULL);
}

/* A line is: the time in microseconds, the drill, "first" or "later", and "right" or "wrong". It starts with
 * its line end, so that it is whole even after one that was cut off. */
bool history_record(const char *name, bool begins_round, bool is_right)
{
    static int64_t started, last;
    g_autofree char *folder = history_folder();

    last = MAX(g_get_real_time(), last + 1); /* a browser's clock is coarse */
    started = started != 0 ? started : last;

    g_autofree char *path = g_strdup_printf("%s/%" G_GINT64_FORMAT "-%d.tsv", folder, started, getpid());
    g_autofree char *line = g_strdup_printf("\n%" G_GINT64_FORMAT "\t%s\t%s\t%s", last, name,
                                            begins_round ? "first" : "later", is_right ? "right" : "wrong");
    int descriptor = g_mkdir_with_parents(folder, 0700) == 0
                         ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)
                         : -1;

    if (descriptor < 0)
        return false;

    bool ok = write_all(descriptor, line, strlen(line));
    int cause = errno;

    close(descriptor);
    errno = cause;
    return ok;
}

static void read_events(const char *path, GArray *events)
{
    g_autofree char *text = NULL;
    gsize length = 0;

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, &length, NULL))
        return;

    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);
        gint64 time = 0;

        if (g_strv_length(fields) >= 4 && g_ascii_string_to_signed(fields[0], 10, 0, G_MAXINT64, &time, NULL) &&
            (g_str_equal(fields[3], "right") || g_str_equal(fields[3], "wrong")))
            g_array_append_vals(events,
                                &(struct event){time, g_strdup(fields[1]), g_str_equal(fields[2], "first"),
                                                fields[3][0] == 'r'},
                                1);
    }
}

static int by_time(const void *a, const void *b)
{
    int64_t left = ((const struct event *)a)->microseconds, right = ((const struct event *)b)->microseconds;

    return (left > right) - (left < right);
}

/* A drill that is repeated before it is due keeps its streak, so cramming does not put it off for a month. */
static void replay(struct history *history, struct event event)
{
    struct standing *standing = g_hash_table_lookup(history->standings, event.name);
    int64_t time = event.microseconds / G_USEC_PER_SEC;

    if (standing == NULL) {
        standing = g_new0(struct standing, 1);
        g_hash_table_insert(history->standings, g_strdup(event.name), standing);
    }
    if (event.begins_round) {
        standing->streak += standing->streak == 0 || time >= history_due(history, standing);
        standing->last_round = ++history->rounds;
    }
    if (!event.is_right)
        standing->streak = 0;
    standing->asked++;
    standing->right += event.is_right;
    standing->last_time = time;
}

struct history *history_read(void)
{
    struct history *history = g_new0(struct history, 1);
    g_autofree char *folder = history_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(struct event));

    history->standings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (const char *name = NULL; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        read_events(path, events);
    }
    g_array_sort(events, by_time);
    for (guint i = 0; i < events->len; i++) {
        replay(history, g_array_index(events, struct event, i));
        g_free(g_array_index(events, struct event, i).name);
    }
    return history;
}

void history_free(struct history *history)
{
    g_hash_table_unref(history->standings);
    g_free(history);
}

const struct standing *history_of(const struct history *history, const char *name)
{
    return g_hash_table_lookup(history->standings, name);
}

int64_t history_due(const struct history *history, const struct standing *standing)
{
    static const int64_t DAYS[] = {1, 3, 7, 14, 30};

    if (standing->streak > 0)
        return standing->last_time + DAY * DAYS[MIN(standing->streak, G_N_ELEMENTS(DAYS)) - 1];
    return standing->last_time +
           (history->rounds >= standing->last_round + ROUNDS_AFTER_MISS ? 0 : SECONDS_AFTER_MISS);
}

/* New drills take the topics in turn: the first of each, then the second of each, and so on. */
static int64_t place_in_topic(const struct catalogue *catalogue, guint index)
{
    int64_t place = 0;

    for (guint i = 0; i < index; i++)
        place += g_str_equal(catalogue_at(catalogue, i)->topic, catalogue_at(catalogue, index)->topic);
    return place;
}

const struct drill *history_choose(const struct history *history, const struct catalogue *catalogue,
                                   const struct drill *previous)
{
    enum { NEW_IN_TURN, MISSED, DUE, NEW, EARLY, JUST_ASKED, NONE } best_group = NONE;
    const struct drill *best = NULL;
    int64_t best_order = 0;

    for (guint i = 0; i < catalogue->drills->len; i++) {
        const struct drill *drill = catalogue_at(catalogue, i);
        const struct standing *standing = history_of(history, drill->name);
        int64_t order = standing != NULL ? history_due(history, standing) : place_in_topic(catalogue, i);
        unsigned group = EARLY;

        if (drill == previous)
            group = JUST_ASKED;
        else if (standing == NULL) /* Every third is new, or a few misses would be all that is ever asked. */
            group = history->rounds % 3 == 1 && previous != NULL ? NEW_IN_TURN : NEW;
        else if (order <= seconds_now())
            group = standing->streak == 0 ? MISSED : DUE;
        if (group == MISSED)
            order = (int64_t)standing->last_round;
        if (group < best_group || (group == best_group && order < best_order)) {
            best = drill;
            best_group = group;
            best_order = order;
        }
    }
    return best;
}
