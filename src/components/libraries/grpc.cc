// gRPC for C++. Its headers call protobuf and Abseil, so it is checked with both.

#include <string>

#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "model/component.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kProbeService = R"(syntax = "proto3";
message CscGreeting {
  string name = 1;
}
service CscGreeter {
  rpc Greet(CscGreeting) returns (CscGreeting);
}
)";

}  // namespace

Component grpc_entry() {
  Component c = google_library("grpc", "gRPC");
  c.title = "gRPC";
  c.only_on_request = true;
  c.only_in_builds = true;
  c.probe_is_slow = true;
  c.requires_too = {"protobuf"};

  c.header = "grpcpp/grpcpp.h";
  c.other_headers = {"grpcpp/", "grpc++/", "grpc/"};
  c.own_entries = {"grpc", "google", "absl", "upb", "utf8_"};
  c.clues = {{c.header, "", 11, "", "", "protobuf"},
             {"grpcpp/impl/sync.h", "absl/", 14, "", "", "abseil"},
             {"grpcpp/impl/codegen/sync.h", "absl/", 11, "", "", "abseil"}};
  c.version_macros = {"GRPC_CPP_VERSION_MAJOR", "GRPC_CPP_VERSION_MINOR", "GRPC_CPP_VERSION_PATCH"};
  c.version_headers = {"version_info.h"};
  // In older releases only the file's name has the version.
  c.release_in_names = [](const Version& file, const Version& /*soname*/) { return file.first(3); };

  c.libraries = {"grpc++"};
  c.companions = {"grpc", "gpr"};
  c.static_needs = {"grpc",
                    "upb",
                    "upb_json_lib",
                    "upb_textformat_lib",
                    "upb_reflection_lib",
                    "upb_wire_lib",
                    "upb_message_lib",
                    "upb_mini_descriptor_lib",
                    "upb_mini_table_lib",
                    "upb_hash_lib",
                    "upb_lex_lib",
                    "upb_base_lib",
                    "upb_mem_lib",
                    "utf8_range_lib",
                    "address_sorting",
                    "gpr",
                    "re2",
                    "cares",
                    "ssl",
                    "crypto",
                    "z"};
  c.needs_threads = true;
  c.witness = {"grpc++_reflection", "protobuf"};  // libgrpc++ itself leaves protobuf to the program
  c.pkg_config = "grpc++";
  c.code_namespaces = {"grpc"};
  c.symbol_marks = {"4grpc", "grpc_", "gpr_"};

  c.cmake_targets = {"gRPC::grpc++"};
  c.package.conda = "libgrpc";
  c.package.apt = {"libgrpc++-dev", "protobuf-compiler-grpc"};
  c.package.where_to_get = "libgrpc++-dev and protobuf-compiler-grpc from apt, or libgrpc from conda-forge";

  c.plugin = {"grpc_cpp_plugin", "grpc", kProbeService};
  c.probe_preamble = R"(#ifdef CSC_GENERATED
#include "csc_service.pb.cc"
#include "csc_service.grpc.pb.cc"
#endif
)";
  // Nothing here opens a channel or a port.
  c.probe_body = R"(  grpc::ClientContext context;
  context.AddMetadata("name", "hello");
  sscanf(grpc::Version().c_str(), "%d.%d.%d", &major, &minor, &patch);
#ifdef CSC_GENERATED
  CscGreeter::Service service;
  keep((void*)CscGreeter::NewStub);
#endif
)";
  return c;
}

}  // namespace csc
