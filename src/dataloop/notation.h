/* The parts of the parser: tokens, names and list generators. */
#ifndef DLOOP_NOTATION_H
#define DLOOP_NOTATION_H

#include "dataloop/combiner.h"
#include "dataloop/stack.h"

enum token_kind { TOKEN_END, TOKEN_NUMBER, TOKEN_HUGE_NUMBER, TOKEN_WORD, TOKEN_SIGN };

struct token {
    enum token_kind kind;
    size_t offset, length;
    int64_t number; /* for a sign, its first byte */
    char word[40];  /* in lower case, and cut short if it is longer than any name */
};

/* Reads the token that follows *token, which is all zero at first. */
void dloopi_next_token(const char *text, size_t length, struct token *token);

/* What an error message calls the token. It never repeats a byte that is unsafe to show. */
void dloopi_describe_token(const struct token *token, char *text, size_t room);

enum generator { GENERATE_STEPS, GENERATE_BETWEEN, GENERATE_SHUFFLED, GENERATE_SORTED };

enum name_kind { NAME_BASIC, NAME_COMBINER, NAME_GENERATOR, NAME_KEYWORD };

struct name {
    enum name_kind kind;
    const char *word;
    int64_t value;
};

/* Both look among the names that may stand for an argument. The first sets *name if word is one
 * of them. The second gives the one that word is most like, or NULL if there are none. */
bool dloopi_find_name(const char *word, char argument, struct name *name);
const char *dloopi_nearest_name(const char *word, char argument);

/* The most numbers that the generators of one expression may make or draw from. */
#define MAX_GENERATED (INT64_C(1) << 26)

/* Pushes the list that a generator makes of its four arguments, and charges *budget for it.
 * Errors: DLOOP_ERR_SYNTAX, _COUNT, _OVERFLOW, _LIMIT and _NOMEM, with the cause in *why. */
int dloopi_generate(enum generator generator, const int64_t arguments[4], int64_t *budget,
                    struct stack *integers, const char **why);

#endif
