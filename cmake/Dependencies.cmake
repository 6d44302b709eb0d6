find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(simdjson REQUIRED)
pkg_check_modules(SYSTEM_LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 json-c libpcre2-8 libxxhash zlib libzstd)

# An installed DuckDB is used if there is one; otherwise scripts/setup has put the makers' build in .deps.
find_path(DUCKDB_INCLUDE_DIR duckdb.h PATHS ${PROJECT_SOURCE_DIR}/.deps/duckdb)
find_library(DUCKDB_LIBRARY duckdb PATHS ${PROJECT_SOURCE_DIR}/.deps/duckdb)
if(NOT DUCKDB_INCLUDE_DIR OR NOT DUCKDB_LIBRARY)
  message(FATAL_ERROR "DuckDB was not found. Run scripts/setup, or set DUCKDB_INCLUDE_DIR and DUCKDB_LIBRARY.")
endif()

add_library(troth_dependencies INTERFACE)
target_include_directories(troth_dependencies SYSTEM INTERFACE ${DUCKDB_INCLUDE_DIR})
target_link_libraries(troth_dependencies INTERFACE
  PkgConfig::SYSTEM_LIBRARIES simdjson::simdjson ${DUCKDB_LIBRARY} Threads::Threads m)
