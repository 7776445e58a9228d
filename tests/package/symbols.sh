#!/usr/bin/env bash
# The shared libraries export what their headers declare and no more, and vendoring renames every
# linker symbol of the engine.
set -euo pipefail
export LC_ALL=C
: "${srcdir:?}" "${ENGINE_OBJECTS:?}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Names that begin with an underscore belong to the compiler.
defined() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort -u
}

# Takes a library, its header, and a pattern for what else it may export.
exports() {
    [[ -e .libs/$1.so ]] || return 0
    diff -u --label "declared in $2" --label "exported by $1" \
        <(grep -ohP '^(?!typedef|static)\w[^(]*?\b\Kdloop_\w+(?=\()' "$2" | sort -u) \
        <(defined --dynamic ".libs/$1.so" | grep -iv "$3")
}

exports libdataloop "$srcdir/include/dataloop.h" '^$'
exports libdataloop-mpi "$srcdir/include/dataloop_mpi.h" '^$'
exports libdataloop-size "$srcdir/include/dataloop_size.h" '^MPIX\?_'
exports libdataloop-pack /dev/null '^MPI_'
exports libyaksa /dev/null '^yaksa_'

objects=()
for object in $ENGINE_OBJECTS; do
    objects+=("$(dirname "$object")/$(sed -n "/none/d; s/.*pic_object='\(.*\)'/\1/p" "$object" | head -1)")
done
defined "${objects[@]}" >"$work/symbols"
grep -qx dloop_pack "$work/symbols"
"$srcdir/packaging/vendor" x_ "$work/copy" >/dev/null
awk '/^#define/ { print $2 }' "$work/copy/include/dataloop_rename.h" >"$work/renamed"
if comm -23 "$work/symbols" "$work/renamed" | grep .; then
    echo "A vendored copy would not rename these. Make them static, or begin them with dloopi_."
    exit 1
fi
