#include "app/commands/session/lecture.h"

#include "app/input/folder.h"
#include "app/platform/files.h"

#include <sys/stat.h>

static void moment_clear(void *element)
{
    const struct moment *moment = element;

    report_free(moment->picture);
    report_free(moment->banner);
}

static void spoken_line_clear(void *element)
{
    struct spoken_line *spoken = element;

    g_free(spoken->line);
    outcome_clear(&spoken->outcome);
}

static void lecture_page_clear(void *element)
{
    const struct lecture_page *page = element;

    g_array_unref(page->moments);
    g_ptr_array_unref(page->reports);
    g_ptr_array_unref(page->readings);
    g_array_unref(page->transcript);
    if (page->snapshot != NULL)
        snapshot_free(page->snapshot);
}

static GArray *array_of(size_t size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, (guint)size);

    g_array_set_clear_func(array, clear);
    return array;
}

struct lecture *lecture_new(const char *verb, const char *name)
{
    struct lecture *lecture = g_new(struct lecture, 1);

    *lecture = (struct lecture){verb,
                                g_strdup(name),
                                .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                .pages = array_of(sizeof(struct lecture_page), lecture_page_clear),
                                .started = g_get_monotonic_time(),
                                .blank = report_new()};
    return lecture;
}

void lecture_free(struct lecture *lecture)
{
    if (lecture == NULL)
        return;
    if (lecture->owns_folder)
        folder_delete(lecture->folder);
    g_array_unref(lecture->pages);
    g_clear_pointer(&lecture->later_reports, g_ptr_array_unref);
    manuscript_clear(&lecture->manuscript);
    report_free(lecture->blank);
    g_hash_table_unref(lecture->files);
    g_free(lecture->name);
    g_free(lecture->encoding);
    g_free(lecture->path);
    g_free(lecture->folder);
    g_free(lecture);
}

struct lecture_page *lecture_add_page(struct lecture *lecture)
{
    struct lecture_page page = {array_of(sizeof(struct moment), moment_clear), reports_new(),
                                g_ptr_array_new_with_free_func(g_free),
                                array_of(sizeof(struct spoken_line), spoken_line_clear)};

    g_array_append_val(lecture->pages, page);
    return lecture_page(lecture, lecture->pages->len - 1);
}

/* The rehearsal has shown that the page's own reports have every field. Later ones may have them in another
 * type. */
struct page *lecture_fill(const struct lecture *lecture, guint page, guint shown, struct report *report)
{
    const struct page *written = &manuscript_page(&lecture->manuscript, page)->page;
    struct error ignored = {0};
    struct page *filled = NULL;

    report_borrow_panels(report, lecture->manuscript.owner);
    if (page == lecture->page && lecture->later_reports != NULL)
        filled = page_fill(report, written, lecture->later_reports, &ignored);
    if (filled == NULL)
        filled = page_fill(report, written, lecture_page(lecture, page)->reports, &ignored);
    error_clear(&ignored);
    filled->shown = MIN(shown, written->blocks->len);
    return filled;
}

const char *lecture_spell(const struct page *page, struct report *report)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < page->shown; i++) {
        const GArray *pieces = page_block(page, i)->pieces;

        if (pieces->len > 0 && text->len > 0)
            g_string_append_c(text, '\n');
        for (guint j = 0; j < pieces->len; j++)
            g_string_append(text, piece_at(pieces, j)->type == PIECE_CELL && j > 0
                                      ? "\t"
                                      : pieces_spell(report, pieces, j, j + 1, false));
    }
    return report_format(report, "%s", text->str);
}

int64_t lecture_stamp(const struct lecture *lecture)
{
    struct stat status;

    if (lecture->path == NULL || stat(lecture->path, &status) != 0)
        return 0;
    return nanoseconds_modified(&status) + status.st_size;
}
