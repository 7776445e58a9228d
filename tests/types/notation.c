/* Parsing and printing. */
#include "types.h"

static const struct {
    const char *typed, *printed;
} spellings[] = {
    {"\xEF\xBB\xBF\r\n  Vector ( 3 ,\t+2,\r\n\r\n-04 ,\xC2\xA0INT )\r\n", "vector(3,2,-4,int)"},
    {"MPI_Type_create_hvector(1,2,3,MPI_C_DOUBLE_COMPLEX)", "hvector(1,2,3,double_complex)"},
    {"MPI_Type_contiguous_c(2,MPI_2INT)", "contiguous(2,2int)"},
    {"struct([1,1,1,],[0,8,16],[integer,MPI_DOUBLE_PRECISION,two_int,])",
     "struct([1,1,1],[0,8,16],[integer4,real8,2int])"},
    {"MPI_C_BOOL", "bool"},
    {"MPI_LONG_LONG_INT", "long_long"},
    {"real", "real4"},
    {"MPI_Type_create_darray(2,1,[4],[MPI_DISTRIBUTE_CYCLIC],[MPI_DISTRIBUTE_DFLT_DARG],[2],"
     "MPI_ORDER_FORTRAN,MPI_COUNT)",
     "darray(2,1,[4],[cyclic],[default],[2],fortran,count)"},
    {"subarray([4],[2],[1],MPI_ORDER_C,int)", "subarray([4],[2],[1],c,int)"},
    {"indexed(between(6,3,9,7),steps(6,10,-3),int)", "indexed([6,7,5,4,4,3],[10,7,4,1,-2,-5],int)"},
    {"indexed_block(1,shuffled(6,20,4,5),int)", "indexed_block(1,[48,36,72,0,76,64],int)"},
    {"indexed_block(1,shuffled(6,20,4),int)", "indexed_block(1,[56,8,0,44,4,40],int)"},
    {"indexed_block(1,sorted(6,20,4,5),int)", "indexed_block(1,[0,36,48,64,72,76],int)"},
    {"indexed_block(1,sorted(6,20,-4,5),int)", "indexed_block(1,[-76,-72,-64,-48,-36,0],int)"},
    {"indexed_block(1,sorted(0,0,1,1),int)", "indexed_block(1,[],int)"},
};

START_TEST(spelling_makes_no_difference)
{
    assert_prints_as(parsed(spellings[_i].typed), spellings[_i].printed);
}
END_TEST

static const struct {
    const char *text, *blamed, *message;
    int error;
} mistakes[] = {
    {" ", "", "expected a type but found the end", DLOOP_ERR_SYNTAX},
    {"vectr(1,1,1,int)", "vectr", "did you mean 'vector'?", DLOOP_ERR_SYNTAX},
    {"contig(1,int)", "contig", "did you mean 'contiguous'?", DLOOP_ERR_SYNTAX},
    {"dup(MPI_DUOBLE)", "MPI_DUOBLE", "did you mean 'double'?", DLOOP_ERR_SYNTAX},
    {"subarray([1],[1],[0],fortan,int)", "fortan", "did you mean 'fortran'?", DLOOP_ERR_SYNTAX},
    {"indexed_block(1,step(1,1,1),int)", "step", "did you mean 'steps'?", DLOOP_ERR_SYNTAX},
    {"vector(1,2,int)", "int", "in vector(count, length, stride, type)", DLOOP_ERR_SYNTAX},
    {"resized(0,1,dup(int),2)", ",", "expected ')' but found ',' in resized(", DLOOP_ERR_SYNTAX},
    {"contiguous(1.5,int)", ".", "expected ',' but found '.'", DLOOP_ERR_SYNTAX},
    {"indexed([1 2],[0,4],int)", "2", "expected ',' or ']'", DLOOP_ERR_SYNTAX},
    {"indexed([1,2], [0] ,int)", "[0]", "has length 1, but the first of indexed has 2",
     DLOOP_ERR_SYNTAX},
    {"struct([1],[0],int)", "int", "expected a list", DLOOP_ERR_SYNTAX},
    {"indexed_block(1,steps(2,0),int)", ")", "in steps(n, first, step)", DLOOP_ERR_SYNTAX},
    {"int int", "int", "expected the end", DLOOP_ERR_SYNTAX},
    {"dup(\x1B[2J)", "\x1B", "a control byte (0x1B)", DLOOP_ERR_SYNTAX},
    {"resized(\xE2\x88\x92"
     "4,8,int)",
     "\xE2\x88\x92", "a non-ASCII character", DLOOP_ERR_SYNTAX},
    {"\xFF\xFEi", "\xFF", "UTF-16", DLOOP_ERR_SYNTAX},
    {"dup(contiguous(-1,int) )", "contiguous(-1,int)", "contiguous: a count", DLOOP_ERR_COUNT},
    {"resized(9223372036854775808,0,int)", "9223372036854775808", "64 bits", DLOOP_ERR_OVERFLOW},
    {"indexed_block(1,steps(-1,0,1),int)", "steps(-1,0,1)", "negative", DLOOP_ERR_COUNT},
    {"indexed_block(1,sorted(3,2,1,1),int)", "sorted(3,2,1,1)", "pool", DLOOP_ERR_SYNTAX},
    {"indexed_block(1,between(3,2,1),int)", "between(3,2,1)", "low end", DLOOP_ERR_SYNTAX},
    {"indexed_block(0,steps(3,0,9223372036854775807),int)", "steps(3,0,9223372036854775807)",
     "64 bits", DLOOP_ERR_OVERFLOW},
};

START_TEST(mistake_is_pointed_out)
{
    const char *text = mistakes[_i].text;
    dloop_type *type;
    dloop_parse_error error;
    ck_assert_int_eq(dloop_type_parse(text, strlen(text), NULL, &type, &error), mistakes[_i].error);
    ck_assert_msg(strstr(error.message, mistakes[_i].message), "%s", error.message);
    ck_assert_uint_eq(error.length, strlen(mistakes[_i].blamed));
    ck_assert_mem_eq(text + error.offset, mistakes[_i].blamed, error.length);
}
END_TEST

START_TEST(text_ends_at_its_length)
{
    dloop_type *type;
    ASSERT_OK(dloop_type_parse("integer8", 3, NULL, &type, NULL));
    ck_assert_ptr_eq(type, BASIC(INT));
}
END_TEST

START_TEST(printing_stops_at_the_room)
{
    static const char *const cut[] = {"########", "",      ".",      "..",      "...",
                                      "d...",     "du...", "dup...", "dup(...", "dup(int)"};
    char text[16] = "########";
    ck_assert_int_eq(dloop_type_print(parsed("dup(int)"), text, (size_t)_i), _i == 9);
    ck_assert_str_eq(text, cut[_i]);
}
END_TEST

void add_notation(TCase *group)
{
    ADD_TABLE(group, spelling_makes_no_difference, spellings);
    ADD_TABLE(group, mistake_is_pointed_out, mistakes);
    tcase_add_test(group, text_ends_at_its_length);
    tcase_add_loop_test(group, printing_stops_at_the_room, 0, 10);
}
