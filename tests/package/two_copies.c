/* Links engine_user.c twice, each time with a vendored engine of its own. */
int first_user(void), second_user(void);
const void *first_dloop_type_basic(int basic), *second_dloop_type_basic(int basic);

int main(void)
{
    return first_user() || second_user() || first_dloop_type_basic(0) == second_dloop_type_basic(0);
}
