# CPack reads this before it makes a package.
if(CPACK_OCEAN_CPU MATCHES "native" AND NOT OCEAN_ALLOW_NATIVE)
  message(FATAL_ERROR "This build is for ${CPACK_OCEAN_CPU}, so its package might not run on another processor. Use the "
    "preset package or package-grace; or, for machines like this one only, run cpack -D OCEAN_ALLOW_NATIVE=ON.")
endif()
