#include "app/base/workers.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

enum { STACK_BYTES = 4 << 20, WAIT_NANOSECONDS = 50000000, NANOSECONDS = 1000000000 };

/* These are pthreads, because ThreadSanitizer cannot see GLib's locks. */
struct team {
    struct shared_work work;
    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t helper_ended;
    size_t next, first_failed; /* items; the second is `work.items` while none has failed */
    struct error error;
    unsigned busy_helpers;
};

struct helper {
    struct team *team;
    unsigned number;
    struct task task;
    pthread_t thread;
};

unsigned workers_most(const struct task *task)
{
    return MAX(task->threads, 1);
}

/* Items are taken in order, so all those before a failed one are run. */
static bool take_item(struct team *team, size_t *item)
{
    pthread_mutex_lock(&team->lock);
    *item = team->next;

    bool is_taken = *item < team->first_failed;

    team->next += is_taken;
    pthread_mutex_unlock(&team->lock);
    return is_taken;
}

static double progress_at(const struct shared_work *work, size_t item)
{
    return work->from + (work->to - work->from) * (double)item / (double)work->items;
}

static void run_item(struct team *team, size_t item, unsigned number, struct task *task)
{
    const struct shared_work *work = &team->work;
    struct error error = {0};

    if (task_continue(task, work->activity, progress_at(work, item), 1, &error) &&
        work->run(work->context, item, (struct worker){number, task, &error}))
        return;
    pthread_mutex_lock(&team->lock);
    if (item < team->first_failed) {
        error_clear(&team->error);
        team->error = error;
        team->first_failed = item;
    } else {
        error_clear(&error);
    }
    pthread_mutex_unlock(&team->lock);
}

static void *help(void *argument)
{
    struct helper *helper = argument;
    struct team *team = helper->team;

    for (size_t item = 0; take_item(team, &item);)
        run_item(team, item, helper->number, &helper->task);
    pthread_mutex_lock(&team->lock);
    team->busy_helpers--;
    pthread_cond_signal(&team->helper_ended);
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

/* Returns how many could be started. They block every signal, so that each reaches the main thread. */
static unsigned start_helpers(struct team *team, struct helper *helpers, unsigned wanted,
                              const struct task *task)
{
    pthread_attr_t attributes;
    sigset_t all, before;
    unsigned count = 0;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_mutex_lock(&team->lock);
    for (; count < wanted; count++) {
        helpers[count] = (struct helper){team, count + 1, {task->kernels}};
        if (pthread_create(&helpers[count].thread, &attributes, help, &helpers[count]) != 0)
            break;
    }
    team->busy_helpers = count;
    pthread_mutex_unlock(&team->lock);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return count;
}

/* The screen stays alive while the last items are finished. */
static void await_helpers(struct team *team, struct task *task)
{
    pthread_mutex_lock(&team->lock);
    while (team->busy_helpers > 0) {
        size_t done = team->next - MIN(team->busy_helpers, team->next);
        struct timespec until;

        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + WAIT_NANOSECONDS) / NANOSECONDS;
        until.tv_nsec = (until.tv_nsec + WAIT_NANOSECONDS) % NANOSECONDS;
        if (pthread_cond_timedwait(&team->helper_ended, &team->lock, &until) == 0)
            continue;
        pthread_mutex_unlock(&team->lock);
        progress_update(&task->progress, team->work.activity, progress_at(&team->work, done), 1);
        pthread_mutex_lock(&team->lock);
    }
    pthread_mutex_unlock(&team->lock);
}

static unsigned helpers_wanted(struct shared_work work, const struct task *task)
{
    unsigned threads = (unsigned)MIN(workers_most(task), work.items);

    if (threads <= 1)
        return 0;

    /* Half of the free memory is left for what the estimate does not cover. */
    double fitting = memory_spare() / 2 / (work.bytes_each + STACK_BYTES);

    return (unsigned)CLAMP(fitting, 1, threads) - 1;
}

bool workers_run(struct shared_work work, struct task *task, struct error *error)
{
    struct team team = {work, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .next = 1,
                        .first_failed = work.items};
    unsigned wanted = helpers_wanted(work, task);
    g_autofree struct helper *helpers = g_new(struct helper, wanted);
    unsigned count = wanted > 0 ? start_helpers(&team, helpers, wanted, task) : 0;

    for (size_t item = 0, more = work.items > 0; more; more = take_item(&team, &item))
        run_item(&team, item, 0, task);
    await_helpers(&team, task);
    for (unsigned i = 0; i < count; i++)
        pthread_join(helpers[i].thread, NULL);
    pthread_cond_destroy(&team.helper_ended);
    pthread_mutex_destroy(&team.lock);
    if (team.first_failed == work.items)
        return true;
    error_clear(error);
    *error = team.error;
    return false;
}
