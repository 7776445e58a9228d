/* The files that the tool carries inside itself. */
#ifndef CONFORM_EMBEDDED_H
#define CONFORM_EMBEDDED_H

/* Rows of id, expression, count and more, separated by tabs, under a heading. */
extern const char corner_cases[];

/* The text of the file in checks/ that name begins with. */
const char *check_source(const char *name);

#endif
