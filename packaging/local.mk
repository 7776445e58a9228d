pkgconfigdir = $(libdir)/pkgconfig
cmakedir = $(libdir)/cmake/dataloop
mpi_pc_files = packaging/dataloop-mpi.pc packaging/dataloop-pack.pc packaging/dataloop-size.pc
pkgconfig_DATA = packaging/dataloop.pc
if HAVE_MPI
pkgconfig_DATA += $(mpi_pc_files)
endif
cmake_DATA = packaging/dataloop-config.cmake packaging/dataloop-config-version.cmake
described = packaging/dataloop.pc $(mpi_pc_files) $(cmake_DATA)

# A run path lets programs start from any prefix; the system's own folders need none.
comma = ,
user_rpath = $(if $(filter /lib% /usr/lib%,$(libdir)),,-Wl$(comma)-rpath$(comma)$(libdir))

# In C++, mpi.h would otherwise bring in the old C++ bindings, which are in another library.
user_mpi_cppflags = $(MPI_CPPFLAGS) -DMPICH_SKIP_MPICXX -DOMPI_SKIP_MPICXX

$(described): %: %.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's|[@]prefix@|$(prefix)|' -e 's|[@]libdir@|$(libdir)|g' \
	    -e 's|[@]includedir@|$(includedir)|' -e 's|[@]VERSION@|$(VERSION)|' \
	    -e 's|[@]RPATH@|$(user_rpath)|' -e 's|[@]MPI_CPPFLAGS@|$(strip $(user_mpi_cppflags))|' \
	    -e 's|[@]MPI_LIBS@|$(strip $(MPI_LIBS))|' $< >$@

AM_DISTCHECK_CONFIGURE_FLAGS = MPICC='$(MPICC)'
CLEANFILES += $(described)
EXTRA_DIST += $(described:=.in) docs/install.md packaging/vendor

# Automake leaves out of the tarball the man pages of programs that are not being built.
EXTRA_DIST += src/tools/dataloop.1 src/tools/conform/dataloop-conform.1
