# Prints where a report differs from $expected, the lines that rows.c wrote.
def totals: reduce .[] as [$key, $n] ({}; .[$key] += $n) | with_entries(select(.value != 0));

([$expected[]
  | if .layer then ["\(.layer) \(.cell[:2])", .cell[2]]
    else ["\(.function) \(.member)", .n],
         (select(.member == "bytes_out" or .member == "bytes_in") | ["rank \(.rank) \(.member)", .n])
    end] | totals) as $want
| ([(.matrix | to_entries[] | .key as $layer | .value[] | ["\($layer) \(.[:2])", .[2]]),
    (.functions | to_entries[] | .key as $name | .value | del(.calls, .sizes_out, .sizes_in)
     | to_entries[] | ["\($name) \(.key)", .value]),
    (.per_rank | to_entries[] | .key as $rank | .value
     | to_entries[] | ["rank \($rank) \(.key)", .value])] | totals) as $got
| ($want + $got | keys[]) as $key
| select($want[$key] != $got[$key])
| "\($key): expected \($want[$key]), reported \($got[$key])"
