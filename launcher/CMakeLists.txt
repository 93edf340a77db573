pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.73)
roadbook_library(rb_launcher PkgConfig::MICROHTTPD rb_report rb_protocol rb_browser rb_llm rb_audit)
roadbook_parts(rb_launcher project host land trial draft cases suite audit)
target_compile_definitions(rb_launcher PRIVATE CHILDREN_FROM_COMMAND="${children_from_command}")
