cmake_minimum_required(VERSION 3.22)
project(troth VERSION 0.1.0 LANGUAGES C CXX)

option(TROTH_TESTS "Build the C tests" ON)
option(TROTH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g")
add_compile_options(-Wall -Wextra -Werror -Wshadow $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
add_compile_definitions(_GNU_SOURCE TROTH_VERSION="${PROJECT_VERSION}")
if(TROTH_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/IsoCodes.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c src/*.cc)
file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.c)
list(REMOVE_ITEM library_sources ${program_sources})

# Compiled once. The program and the tests link the archive; other programs get only troth_* from the shared library.
add_library(troth_objects OBJECT ${library_sources})
target_include_directories(troth_objects PUBLIC include src ${CMAKE_BINARY_DIR}/generated)
target_link_libraries(troth_objects PUBLIC troth_dependencies)
add_library(troth_internal STATIC)
target_link_libraries(troth_internal PUBLIC troth_objects)

add_library(troth_shared SHARED)
target_link_libraries(troth_shared PRIVATE troth_objects)
set_target_properties(troth_shared PROPERTIES OUTPUT_NAME troth VERSION ${PROJECT_VERSION} SOVERSION 0)
# Hidden visibility does not cover the templates of the C++ standard library.
target_link_options(troth_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)

add_executable(troth ${program_sources})
target_link_libraries(troth PRIVATE troth_internal)

include(cmake/Install.cmake)

if(TROTH_TESTS)
  enable_testing()
  include(cmake/Tests.cmake)
endif()
