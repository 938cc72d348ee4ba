#include "app/objects/story.h"

static void episode_clear(void *episode)
{
    g_bytes_unref(((struct episode *)episode)->key);
}

void story_init(struct story *story)
{
    *story = (struct story){
        .episodes = g_array_new(FALSE, FALSE, sizeof(struct episode)),
        .steps = g_array_new(FALSE, FALSE, sizeof(struct step)),
    };
    g_array_set_clear_func(story->episodes, episode_clear);
}

void story_destroy(struct story *story)
{
    g_clear_pointer(&story->setters, g_array_unref);
    g_array_unref(story->episodes);
    g_array_unref(story->steps);
}

void story_begin(struct story *story, enum verb verb)
{
    g_clear_pointer(&story->setters, g_array_unref);
    g_array_set_size(story->episodes, 0);
    g_array_set_size(story->steps, 0);
    story->verb = verb;
    story->shown = story->key_count = 0;
}

bool story_tell(struct object *object, struct keys key, enum truth truth, struct error *error)
{
    const struct membership *membership = object->recipe.kind->membership;
    struct story *story = &object->story;
    struct step steps[PROBES_MAX];
    struct trace trace = {steps, 0, PROBES_MAX};
    char digits[GENERATED_KEY_BYTES];
    struct key text = keys_text(key, 0, digits);
    struct episode episode = {NULL, truth, .first_step = story->steps->len};

    if (story->verb == VERB_TEST)
        membership->test(object->state, key, &episode.answer, &trace);
    else if (story->verb == VERB_REMOVE)
        membership->remove(object->state, key, &trace);
    else if (!membership_add(membership, object->state, key, &trace, error))
        return false;
    episode.key = g_bytes_new(text.bytes, text.length);
    episode.step_count = trace.count;
    g_array_append_vals(story->steps, steps, (guint)trace.count);
    g_array_append_val(story->episodes, episode);
    story->shown = story->steps->len;
    story->key_count++;
    return true;
}

bool story_is_whole(const struct story *story)
{
    return story->key_count == story->episodes->len;
}

void story_of_test(struct object *object, struct keys keys)
{
    bool answers[STORY_KEYS];
    enum truth truths[STORY_KEYS];

    object_test(object, keys, answers, truths);
    story_begin(&object->story, VERB_TEST);
    for (size_t i = 0; i < keys.count; i++)
        story_tell(object, keys_slice(keys, i, 1), truths[i], NULL);
}
