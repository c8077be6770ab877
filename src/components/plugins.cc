#include "components/plugins.h"

#include <string>

#include "util/paths.h"
#include "util/text.h"

namespace csc {

bool is_interpreter_symbol(const std::string& symbol) {
  return starts_with_any(symbol, {"Py", "_Py", "__asan_", "__tsan_", "__msan_", "__ubsan_", "__sanitizer_"});
}

bool is_host_symbol(const std::string& symbol) {
  static const Strings prefixes = split(
      "Provider_GetHost napi_ node_api_ node_module_ _ZN4node _ZN2v8 lua_ luaL_ Rf_ R_ rb_ ruby_ Perl PL_ Tcl_ mex jl_ "
      "ijl_ enif_ caml_ zend_ _zend_ ps_ TRITONSERVER_ TRITONBACKEND_",
      " ");
  return starts_with_any(symbol, prefixes);
}

const Strings& plugin_entry_points() {
  // PostgreSQL, Redis, MySQL, PHP and Node.js.
  static const Strings names = {"Pg_magic_func", "RedisModule_OnLoad", "_mysql_plugin_declarations_", "get_module",
                                "napi_register_module_v1"};
  return names;
}

bool is_host_library(const std::string& name) { return is_one_of(name, {"libjvm.so", "libjli.so", "libR.so"}); }

bool is_optional_plugin(const std::string& path) {
  return starts_with_any(base_name(path), {"nvshmem_bootstrap_", "nvshmem_transport_", "libcufile_rdma"});
}

}  // namespace csc
