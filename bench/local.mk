EXTRA_DIST += bench/layouts.tsv bench/fresh.py
