libdataloop_la_SOURCES += src/dataloop/type.h
