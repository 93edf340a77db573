pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
roadbook_library(rb_vision rb_base PkgConfig::PNG ${CMAKE_DL_LIBS})

# OpenCV is slow to load, so it is a module beside the runner. Debian's small packages of it come
# with no CMake or pkg-config file.
find_path(OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
add_library(roadbook-vision MODULE opencv.cpp)
set_target_properties(roadbook-vision PROPERTIES PREFIX "")
target_include_directories(roadbook-vision SYSTEM PRIVATE ${OPENCV_INCLUDE})
target_link_libraries(roadbook-vision PRIVATE ${OPENCV_CORE} ${OPENCV_IMGPROC})
add_dependencies(rb_vision roadbook-vision)
install(TARGETS roadbook-vision DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/roadbook)
