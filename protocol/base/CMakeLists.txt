roadbook_library(rb_base PkgConfig::GLIB PkgConfig::CJSON m)
