/* Chinese numerals. */
#pragma once

/* Writes each number in the text that has Chinese digits or units with plain digits: 一亿, 两千五百万,
 * 1亿2000万 and 一点五万 become 100000000, 25000000, 120000000 and 15000. The text is valid UTF-8. The caller
 * frees the result. */
char *numerals_to_digits(const char *text);
