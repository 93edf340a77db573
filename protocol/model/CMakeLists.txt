# Only libcurl's headers: the library is loaded when the first request is sent.
pkg_check_modules(CURL REQUIRED libcurl>=7.77)
roadbook_library(rb_model rb_base ${CMAKE_DL_LIBS})
target_include_directories(rb_model PRIVATE ${CURL_INCLUDE_DIRS})
