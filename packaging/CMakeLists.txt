# What is installed besides the programs, and the .deb and the tarball: `cd build && cpack`.
set(share ${CMAKE_INSTALL_DATADIR})

function(install_generated kind file destination)
  add_custom_command(
    OUTPUT ${file}
    COMMAND roadbook generate ${kind} > ${file}
    DEPENDS roadbook)
  add_custom_target(generate-${kind} ALL DEPENDS ${file})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${destination} ${ARGN})
endfunction()

install_generated(man roadbook.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(bash roadbook.bash ${share}/bash-completion/completions RENAME roadbook)
install_generated(zsh _roadbook ${share}/zsh/vendor-completions)

set(root ${PROJECT_SOURCE_DIR})
install(PROGRAMS roadbook-ci TYPE BIN)
install(DIRECTORY ${root}/schemas DESTINATION ${share}/roadbook)
install(DIRECTORY ${root}/demo-app ${root}/scenarios DESTINATION ${share}/roadbook/demo)
install(DIRECTORY ${root}/atoms DESTINATION ${share}/roadbook/demo OPTIONAL)
install(FILES ${root}/roadbook.yaml DESTINATION ${share}/roadbook/demo)
install(DIRECTORY ${root}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${root}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB TGZ)
string(TOLOWER roadbook-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake)
set(CPACK_ROADBOOK_BUNDLED ${ROADBOOK_BUNDLED})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The roadbook authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "UI regression tests in plain sentences")
set(CPACK_PACKAGE_DESCRIPTION
    "A runner replays and heals flows in Chromium. A separate judge loads each\npage itself and quotes it for every expectation.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libcurl is loaded on first use, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "chromium | chromium-browser | google-chrome-stable | chromium-headless-shell, libcurl4 | libcurl4t64, ca-certificates, fontconfig, fonts-liberation, tzdata")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "chromium-headless-shell, chromium-sandbox, git, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS fonts-noto-cjk)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
