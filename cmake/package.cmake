# `cmake --install`, and the Debian package and tarball that `cpack` makes of it.
set(man_page ${PROJECT_BINARY_DIR}/benchgate.1)
if(NOT BENCHGATE_SANITIZE)
    add_custom_command(TARGET benchgate POST_BUILD
        COMMAND ${PROJECT_SOURCE_DIR}/packaging/man-page.sh $<TARGET_FILE:benchgate> ${man_page}
        BYPRODUCTS ${man_page}
        VERBATIM)
endif()

# The program looks for its launcher in ../libexec/benchgate, wherever it has been put.
install(TARGETS benchgate DESTINATION bin)
install(TARGETS benchgate-launcher DESTINATION libexec/benchgate)
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
install(FILES packaging/benchgate.bash RENAME benchgate
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh reads site-functions only under /usr/local.
install(FILES packaging/_benchgate DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES packaging/_benchgate DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME
    benchgate-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The benchgate authors")
set(CPACK_PACKAGE_DESCRIPTION "Fails the commit that made the software slower, and no other.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS valgrind)
include(CPack)
