EXTRA_DIST += tests/data/report-v1.json
