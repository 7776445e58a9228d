/* From text to tokens. The locale plays no part. */
#include "dataloop/notation.h"

#include <stdio.h>
#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_word_part(char c)
{
    return is_digit(c) || is_upper(c) || (c >= 'a' && c <= 'z') || c == '_';
}

/* The bytes of the blank that text begins with, or 0. Editors and web pages leave byte-order
 * marks, no-break spaces and zero-width spaces. */
static size_t blank_length(const char *text, size_t left)
{
    static const char *const wide[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF"};
    if (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        return 1;
    for (size_t i = 0; (*text & 0x80) && i < sizeof wide / sizeof *wide; i++)
        if (left >= strlen(wide[i]) && !memcmp(text, wide[i], strlen(wide[i])))
            return strlen(wide[i]);
    return 0;
}

static size_t span(const char *text, size_t left, bool (*belongs)(char))
{
    size_t length = 0;
    while (length < left && belongs(text[length]))
        length++;
    return length;
}

static void read_number(const char *text, size_t sign, struct token *token)
{
    bool huge = false;
    int64_t value = 0, unit = *text == '-' ? -1 : 1;
    for (size_t i = sign; i < token->length && !huge; i++)
        huge = __builtin_mul_overflow(value, 10, &value) ||
               __builtin_add_overflow(value, unit * (text[i] - '0'), &value);
    token->kind = huge ? TOKEN_HUGE_NUMBER : TOKEN_NUMBER;
    token->number = value;
}

static void read_word(const char *text, struct token *token)
{
    size_t kept = 0;
    for (; kept < token->length && kept + 1 < sizeof token->word; kept++)
        token->word[kept] = (char)(is_upper(text[kept]) ? text[kept] - 'A' + 'a' : text[kept]);
    token->word[kept] = '\0';
    token->kind = TOKEN_WORD;
}

static bool continues_character(char c)
{
    return (c & 0xC0) == 0x80;
}

void dloopi_next_token(const char *text, size_t length, struct token *token)
{
    size_t at = token->offset + token->length, blank;
    while (at < length && (blank = blank_length(text + at, length - at)))
        at += blank;
    token->kind = TOKEN_END;
    token->offset = at;
    token->length = 0;
    if (at == length)
        return;
    const char *start = text + at;
    size_t left = length - at, sign = *start == '-' || *start == '+';
    size_t digits = span(start + sign, left - sign, is_digit);
    size_t letters = span(start, left, is_word_part);
    if (digits && letters <= digits) {
        token->length = sign + digits;
        read_number(start, sign, token);
    } else if (letters) {
        token->length = letters;
        read_word(start, token);
    } else {
        token->kind = TOKEN_SIGN;
        token->number = (unsigned char)*start;
        token->length = 1 + (*start & 0x80 ? span(start + 1, left - 1, continues_character) : 0);
    }
}

void dloopi_describe_token(const struct token *token, char *text, size_t room)
{
    int byte = token->kind == TOKEN_SIGN ? (int)token->number : 0;
    if (token->kind == TOKEN_END)
        snprintf(text, room, "the end");
    else if (token->kind == TOKEN_WORD)
        snprintf(text, room, "'%s'", token->word);
    else if (token->kind != TOKEN_SIGN)
        snprintf(text, room, "a number");
    else if (byte > ' ' && byte <= '~')
        snprintf(text, room, "'%c'", byte);
    else if (byte == 0 || byte >= 0xFE)
        snprintf(text, room, "byte 0x%02X (UTF-16? Save it as UTF-8)", byte);
    else
        snprintf(text, room, "%s (0x%02X)",
                 byte & 0x80 ? "a non-ASCII character" : "a control byte", byte);
}
