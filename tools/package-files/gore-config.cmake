# find_package(gore) gives gore::gore and gore::gl, and on Linux gore::static and gore::gl-static.
if(TARGET gore::gore)
  return()
endif()

get_filename_component(_gore_lib "${CMAKE_CURRENT_LIST_DIR}/../.." REALPATH)
get_filename_component(_gore_prefix "${_gore_lib}/@UP@" ABSOLUTE)

function(_gore_import target type file needs)
  separate_arguments(needs UNIX_COMMAND "${needs}")
  add_library(${target} ${type} IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${_gore_lib}/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${_gore_prefix}/include"
    INTERFACE_LINK_LIBRARIES "${needs}")
endfunction()

if(WIN32)
  _gore_import(gore::gore SHARED ../bin/gore.dll "")
  _gore_import(gore::gl SHARED ../bin/gore-gl.dll gore::gore)
  set_target_properties(gore::gore PROPERTIES IMPORTED_IMPLIB "${_gore_lib}/gore.lib")
  set_target_properties(gore::gl PROPERTIES IMPORTED_IMPLIB "${_gore_lib}/gore-gl.lib")
else()
  _gore_import(gore::gore SHARED libgore.so.@VERSION@ "")
  _gore_import(gore::gl SHARED libgore-gl.so.@VERSION@ gore::gore)
  _gore_import(gore::static STATIC libgore.a "@GORE_NEEDS@")
  _gore_import(gore::gl-static STATIC libgore-gl.a "gore::static @GORE_GL_NEEDS@")
  set_target_properties(gore::gore PROPERTIES IMPORTED_SONAME libgore.so.@ABI@)
  set_target_properties(gore::gl PROPERTIES IMPORTED_SONAME libgore-gl.so.@ABI@)
  # The run path tells the static library where the stock content is.
  set_target_properties(gore::static PROPERTIES INTERFACE_LINK_OPTIONS "LINKER:-rpath,${_gore_lib}")
endif()

set(gore_DATA_DIR "${_gore_prefix}/share/gore")
unset(_gore_lib)
unset(_gore_prefix)
