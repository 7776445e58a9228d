EXTRA_DIST += docs/report-format.md
