# Copies beside the installed addon each library that it needs, bar those that any system with Node has.
if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
file(GET_RUNTIME_DEPENDENCIES MODULES "${ADDON}"
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES
    "^(ld-|lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so)"
    "^/(usr/lib|System)/" "/libc\\+\\+")

# Real files under the names that are asked for, since an npm package can hold no links.
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${CMAKE_INSTALL_PREFIX}/${name}")
endforeach()
