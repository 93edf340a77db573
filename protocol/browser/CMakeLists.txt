pkg_check_modules(WEBSOCKETS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets)
roadbook_library(rb_browser rb_page PkgConfig::WEBSOCKETS)
roadbook_embed(rb_browser driver_script script/settle.js script/aim.js script/fields.js script/watch.js)
roadbook_embed(rb_browser main_world_script script/main_world.js)
