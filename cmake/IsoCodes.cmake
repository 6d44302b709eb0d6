# Country and currency codes are taken from the iso-codes package at build time, so the program needs no data files.
find_path(ISO_CODES_DIR iso_4217.json PATHS /usr/share /usr/local/share PATH_SUFFIXES iso-codes/json REQUIRED)

function(write_iso_codes source key target)
  file(READ ${ISO_CODES_DIR}/${source} json)
  string(REGEX MATCHALL "\"${key}\": *\"[A-Z]+\"" codes "${json}")
  if(NOT codes)
    message(FATAL_ERROR "${ISO_CODES_DIR}/${source} has no ${key} codes")
  endif()
  list(TRANSFORM codes REPLACE "\"${key}\": *" "")
  list(SORT codes)
  list(JOIN codes ",\n" text)
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/generated/${target} CONTENT "${text}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ISO_CODES_DIR}/${source})
endfunction()

write_iso_codes(iso_3166-1.json alpha_2 country_codes.inc)
write_iso_codes(iso_3166-1.json alpha_3 country_codes_alpha3.inc)
write_iso_codes(iso_4217.json alpha_3 currency_codes.inc)
