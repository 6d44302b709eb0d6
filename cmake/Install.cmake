# DuckDB goes in a folder of our own, where it cannot clash with another copy. Every path to it is relative, so the
# prefix may be chosen when installing, and moved afterwards.
file(RELATIVE_PATH from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/troth)
set_target_properties(troth PROPERTIES INSTALL_RPATH "$ORIGIN/${from_program}")
set_target_properties(troth_shared PROPERTIES INSTALL_RPATH "$ORIGIN/troth")

install(TARGETS troth troth_shared)
install(FILES include/troth.h TYPE INCLUDE)
install(FILES LICENSE NOTICE TYPE DOC)

file(REAL_PATH ${DUCKDB_LIBRARY} duckdb_file)
install(FILES ${duckdb_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/troth RENAME libduckdb.so)
