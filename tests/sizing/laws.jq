# Prints the conservation laws of docs/call-sizes.md that a report breaks. With $whole_world, every
# collective ran on all ranks, so the ratios must hold too.
def sum(f): reduce f as $x (0; . + $x);
def law($name; holds): if holds then empty else $name end;

# The functions of a family, in all their forms, added up.
def family($stems):
  [.functions | to_entries[] | select(.key | test("^MPIX?_I?(\($stems))(_init)?(_c)?$"; "i")) | .value]
  | {out: sum(.[].bytes_out), in: sum(.[].bytes_in)};

def layer($name): sum(.matrix[$name][][2]);

.ranks as $n
| family("[bsrp]?send|[mp]?recv|sendrecv(_replace)?") as $messages
| family("(neighbor_)?(bcast|gather|scatter|allgather|alltoall)[vw]?") as $delivered
| family("r?(put|get|accumulate|get_accumulate)|fetch_and_op|compare_and_swap") as $one_sided
| law("complete"; .complete and sum(.functions[].unknown // 0) == 0),
  law("point-to-point: out = in"; $messages.out == $messages.in),
  (("gatherv?", "scatterv?", "alltoall[vw]?", "allreduce", "scan", "neighbor_alltoall[vw]?") as $stems
   | law("\($stems): out = in"; family($stems) | .out == .in)),
  law("point-to-point layer"; layer("point_to_point") == $messages.out),
  law("collective layer"; layer("collective") == $delivered.in),
  law("one-sided layer"; layer("one_sided") == $one_sided.out + $one_sided.in),
  law("ranks add up to functions";
      (.per_rank | length) == $n
      and sum(.per_rank[].bytes_out) == sum(.functions[].bytes_out)
      and sum(.per_rank[].bytes_in) == sum(.functions[].bytes_in)),
  (.functions | to_entries[] | .key as $name | .value as $f | ("out", "in") as $side
   | [$f["sizes_" + $side][]?] as $sizes
   | law("\($name): sizes \($side) bound the bytes";
         $f["bytes_" + $side] as $bytes
         | sum($sizes[] | .[0] * .[1]) <= $bytes
           and $bytes <= sum($sizes[] | select(.[0] > 0) | (2 * .[0] - 1) * .[1]))),
  law("pairs";
      [.per_rank | to_entries[] | {rank: .key, load: (.value.bytes_out + .value.bytes_in)}] as $ranks
      | ($ranks | sort_by(-.load, .rank)) as $order
      | .pairs == [range(0; $n / 2) | [$order[.], $order[$n - 1 - .]]
                   | {heavy: .[0].rank, light: .[1].rank, bytes: ((.[0].load - .[1].load) / 2 | floor)}]),
  (select($whole_world)
   | law("bcast: in = (n - 1) out"; family("bcast") | .in == ($n - 1) * .out),
     law("allgather: in = n out"; family("allgatherv?") | .in == $n * .out),
     law("reduce: out = n in"; family("reduce") | .out == $n * .in),
     law("reduce_scatter: out = n in"; family("reduce_scatter(_block)?") | .out == $n * .in),
     law("exscan: n in = (n - 1) out"; family("exscan") | $n * .in == ($n - 1) * .out))
