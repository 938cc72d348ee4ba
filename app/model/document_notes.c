#include "app/model/document_notes.h"

#include "app/model/folding.h"

static bool has_wide_words(const struct corpus *corpus, const struct document *document)
{
    enum { LONGEST_CHARACTER = 4 };
    g_autoptr(GString) buffer = g_string_new(NULL);
    struct error ignored = {0};
    struct key start;
    bool is_read = corpus_text(corpus, document, LONGEST_CHARACTER, buffer, &start, &ignored);

    error_clear(&ignored);
    return is_read && start.length == LONGEST_CHARACTER &&
           g_unichar_iswide(g_utf8_get_char_validated(start.bytes, LONGEST_CHARACTER) & 0x1fffff);
}

void document_note_oddities(const struct corpus *corpus, const struct document *document, struct report *report)
{
    struct shingling shingling = corpus_rules(corpus).shingling;

    if (document->unit_count == 0)
        report_note(report, _("%s is empty: it is similar to nothing."), SHOW_TEXT(document->name));
    else if (document->unit_count == 1 && shingling.unit == SHINGLE_SPACE && has_wide_words(corpus, document))
        report_note(report,
                    _("%s has no spaces, so it is one token, which matches only itself. For Chinese, use "
                      "shingle=word:2."),
                    SHOW_TEXT(document->name));
    else if (document->unit_count < shingling.width)
        report_note(report, _("%s is shorter than a shingle of %zu, so the whole text is its one shingle."),
                    SHOW_TEXT(document->name), shingling.width);
}

void document_offer_settings(struct signing_rules rules, const char *name, struct key text,
                             struct offers *offers, struct report *report)
{
    enum shingle_unit unit = rules.shingling.unit;

    if (!offers->folding && !rules.folds && has_other_spellings(text)) {
        report_note(report,
                    _("%s has letters that can be written in more than one way, and only the same way matches. "
                      "`set fold=yes` makes them equal."),
                    SHOW_TEXT(name));
        offers->folding = true;
    }
    if (!offers->characters && (unit == SHINGLE_WORD || unit == SHINGLE_SPACE) && has_unspaced_script(text)) {
        report_note(report,
                    _("%s is in a script with no spaces between words, so whole phrases count as words. Use "
                      "`set shingle=char:3`."),
                    SHOW_TEXT(name));
        offers->characters = true;
    }
}
