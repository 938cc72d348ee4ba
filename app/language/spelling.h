/* Guessing what a mistyped name was meant to be. */
#pragma once

/* The name in the NULL-terminated list that `word` most likely misspells, or NULL. */
const char *nearest_name(const char *word, const char *const *names);
