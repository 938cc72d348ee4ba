#include "views/kinds/story.h"

const struct step *story_step(const struct story *story, size_t i)
{
    return &g_array_index(story->steps, struct step, i);
}

bool story_is_over(const struct story *story)
{
    return story->shown == story->steps->len;
}

struct moment story_moment(const struct story *story)
{
    if (story->episodes->len == 0)
        return (struct moment){.verb = VERB_NONE};

    const struct episode *episode = &g_array_index(story->episodes, struct episode, story->episodes->len - 1);
    struct key key = {0};

    while (episode > &g_array_index(story->episodes, struct episode, 0) && episode->first_step >= story->shown)
        episode--;
    key.bytes = g_bytes_get_data(episode->key, &key.length);
    return (struct moment){
        .verb = story->verb,
        .key = key.length > 0 ? key : key_of(""),
        .truth = episode->truth,
        .answer = episode->answer,
        .steps = episode->step_count > 0 ? story_step(story, episode->first_step) : NULL,
        .shown = MIN(story->shown - episode->first_step, episode->step_count),
        .count = episode->step_count,
    };
}

uint64_t story_cells_in_use(const struct story *story, uint64_t now)
{
    for (size_t i = story->shown; i < story->steps->len; i++)
        now += (story_step(story, i)->before != 0) - (story_step(story, i)->after != 0);
    return now;
}

uint64_t story_cell_then(const struct story *story, uint64_t cell, uint64_t now)
{
    for (size_t i = story->shown; i < story->steps->len; i++)
        if (story_step(story, i)->action == ACTION_WRITE && story_step(story, i)->probe.cell == cell)
            return story_step(story, i)->before;
    return now;
}
