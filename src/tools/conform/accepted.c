/* The file of accepted findings: an id on each line, and comments after '#'. */
#include "report.h"

#include <err.h>
#include <strings.h>

static bool is_id(const char *word)
{
    for (enum check_id check = 0; check < CHECK_COUNT; check++) {
        size_t length = strlen(checks[check].name);
        if (strncasecmp(word, checks[check].name, length) == 0 && word[length] == '-')
            return true;
    }
    return false;
}

struct accepted read_accepted(const char *path)
{
    static const char spaces[] = " \t\r\n", byte_order_mark[] = "\xef\xbb\xbf";
    struct accepted accepted = {0};
    FILE *file = fopen(path, "r");
    char *line = NULL;
    size_t room = 0;
    ssize_t length;
    for (int number = 1; file && (length = getline(&line, &room, file)) > 0; number++) {
        if (strlen(line) != (size_t)length)
            errx(2, "%s is not UTF-8 text", path);
        for (char *hash; (hash = strchr(line, '#'));)
            memset(hash, ' ', strcspn(hash, "\r\n"));
        char *start = line + (strncmp(line, byte_order_mark, 3) ? 0 : 3);
        for (char *word = strtok(start, spaces); word; word = strtok(NULL, spaces)) {
            if (!is_id(word))
                errx(2, "%s, line %d: expected the id of a finding, such as pack-wrong-backwards",
                     path, number);
            accepted.ids = reallocarray(accepted.ids, accepted.count + 1, sizeof(char *));
            if (!accepted.ids || !(accepted.ids[accepted.count++] = strdup(word)))
                err(2, "cannot read %s", path);
        }
    }
    if (!file || ferror(file))
        err(2, "cannot read %s", path);
    free(line);
    fclose(file);
    return accepted;
}

void accept_findings(struct findings *findings, struct accepted accepted)
{
    for (int i = 0; i < accepted.count; i++) {
        for (int k = 0; k < findings->count; k++)
            findings->list[k].accepted |= strcasecmp(findings->list[k].id, accepted.ids[i]) == 0;
        free(accepted.ids[i]);
    }
    free(accepted.ids);
}
