# Run at every build. It rewrites `output` only when the revision has changed.
execute_process(COMMAND git -C ${source} describe --always --dirty --abbrev=12 --exclude=*
  OUTPUT_VARIABLE revision OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(revision STREQUAL "" OR NOT EXISTS ${source}/.git)
  set(revision unknown)
endif()
configure_file(${source}/core/version.cpp.in ${output} @ONLY)
