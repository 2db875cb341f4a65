# Writes FILES to OUTPUT as C++ strings. An #include of any other file is dropped, since device/prelude.h stands in for it.
cmake_minimum_required(VERSION 3.22)

set(entries "")
foreach(name IN LISTS FILES)
  file(READ "${name}" text)
  string(REGEX MATCHALL "#include [<\"][^>\"]+[>\"]" directives "${text}")
  foreach(directive IN LISTS directives)
    string(REGEX REPLACE "#include .(.*)." "\\1" included "${directive}")
    if(NOT included IN_LIST FILES)
      string(REPLACE "${directive}" "" text "${text}")
    endif()
  endforeach()
  string(APPEND entries "{\"${name}\", R\"source(${text})source\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"cuda/compiler.h\"
namespace kindling::cuda {
constexpr SourceFile kFiles[] = {${entries}};
const std::span<const SourceFile> kDeviceSources = kFiles;
}
")
