# Script behind roadbook_embed: writes INPUTS to OUTPUT as one C string named SYMBOL.
set(bytes "")
foreach(input ${INPUTS})
  file(READ ${input} hex HEX)
  string(APPEND bytes "${hex}")
endforeach()
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <stddef.h>\n"
  "const char ${SYMBOL}[] = \"${bytes}\";\n"
  "const size_t ${SYMBOL}_size = sizeof ${SYMBOL} - 1;\n")
