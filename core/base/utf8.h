/* Reading UTF-8. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The first byte of a character starts with as many 1 bits as the character has bytes, or with none. */
static inline size_t utf8_length(char first)
{
    unsigned char byte = (unsigned char)first;

    if (byte < 0xC0)
        return 1;
    if (byte < 0xE0)
        return 2;
    if (byte < 0xF0)
        return 3;
    return 4;
}

static inline uint32_t utf8_code(const char *character, size_t length)
{
    uint32_t code = (unsigned char)character[0];

    if (length == 1)
        return code;
    code &= 0xFFU >> (length + 1); /* each later byte adds six bits to these */
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((unsigned char)character[i] & 0x3FU);
    return code;
}

/* Returns how many bytes at the start are ASCII. It looks at 32 together while it can. */
static inline size_t utf8_ascii_length(const char *bytes, size_t length)
{
    uint64_t words[4];
    size_t at = 0;

    for (; at + sizeof words <= length && (unsigned char)bytes[at] < 0x80; at += sizeof words) {
        memcpy(words, bytes + at, sizeof words);
        if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) != 0)
            break;
    }
    while (at < length && (unsigned char)bytes[at] < 0x80)
        at++;
    return at;
}
