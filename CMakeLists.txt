cmake_minimum_required(VERSION 3.18)
project(roadbook VERSION 0.2.0 LANGUAGES C CXX)

option(ROADBOOK_WERROR "Treat warnings as errors" OFF)
option(ROADBOOK_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(ROADBOOK_FUZZ "Build the libFuzzer targets; needs clang" OFF)
option(ROADBOOK_PRECOMPILE "Precompile the headers of GLib; clang-tidy cannot read such a build" OFF)
option(ROADBOOK_TESTS "Build the unit tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/Targets.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_compile_definitions(_GNU_SOURCE ROADBOOK_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wno-missing-field-initializers)
add_link_options(-Wl,--as-needed)
if(ROADBOOK_WERROR)
  add_compile_options(-Werror)
endif()
if(ROADBOOK_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=address,undefined)
endif()
if(ROADBOOK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# Every program lands in one folder, so the launcher finds the others beside itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The tarball brings its libraries in this folder. An RPATH, unlike a RUNPATH, also serves the
# libraries that they need in turn.
set(ROADBOOK_BUNDLED ${CMAKE_INSTALL_LIBEXECDIR}/roadbook/bundled)
file(RELATIVE_PATH children_from_command ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBEXECDIR}/roadbook)
set(CMAKE_INSTALL_RPATH "$ORIGIN/bundled")
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
add_link_options(-Wl,--disable-new-dtags)

file(GLOB parts CONFIGURE_DEPENDS lib/*/CMakeLists.txt runner/*/CMakeLists.txt */CMakeLists.txt)
list(FILTER parts EXCLUDE REGEX "/(tests|bench)/CMakeLists.txt$")
if(ROADBOOK_TESTS)
  enable_testing()
  # Last, because they link the libraries of all the others.
  file(GLOB last CONFIGURE_DEPENDS bench/CMakeLists.txt tests/CMakeLists.txt)
  list(APPEND parts ${last})
endif()
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

if(ROADBOOK_PRECOMPILE)
  add_library(rb_headers OBJECT lib/base/error.c)
  target_link_libraries(rb_headers PRIVATE PkgConfig::GLIB PkgConfig::CJSON)
  target_precompile_headers(rb_headers PRIVATE <glib.h> <cjson/cJSON.h>)
  get_property(libraries GLOBAL PROPERTY ROADBOOK_LIBRARIES)
  foreach(target roadbook ${libraries})
    target_precompile_headers(${target} REUSE_FROM rb_headers)
  endforeach()
endif()
