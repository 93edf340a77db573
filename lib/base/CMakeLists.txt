pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
# Only libcurl's headers: the library is loaded when the first request is sent.
pkg_check_modules(CURL REQUIRED libcurl>=7.77)
roadbook_library(rb_base PkgConfig::GLIB PkgConfig::CJSON PkgConfig::YAML m ${CMAKE_DL_LIBS})
target_include_directories(rb_base PRIVATE ${CURL_INCLUDE_DIRS})
