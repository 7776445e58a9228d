# A user's project, which finds an installed dataloop.
cmake_minimum_required(VERSION 3.12)
project(user C)

find_package(dataloop 0.1 REQUIRED OPTIONAL_COMPONENTS mpi size)
add_executable(engine_user engine_user.c)
target_link_libraries(engine_user dataloop::dataloop)

if(dataloop_mpi_FOUND)
  add_executable(mpi_user mpi_user.c)
  target_link_libraries(mpi_user dataloop::size dataloop::pack dataloop::mpi)
endif()
