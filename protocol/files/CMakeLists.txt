pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
roadbook_library(rb_files rb_base PkgConfig::YAML)
