#include <string>

#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "components/registry.h"
#include "components/releases.h"
#include "model/component.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// protobuf 4.25.3 calls itself 25.3 in protoc, pkg-config and file names.
Version full_protobuf_release(const Version& version) {
  const int release = version.at(0);
  if (release < 21) return version;
  int major = 3;
  for (const int first_release : {22, 26, 30, 34}) {
    if (release >= first_release) ++major;
  }
  Version full{{major}};
  append(full.parts, version.first(2).parts);
  return full;
}

// Up to 3.21 the SONAME is a counter, and the file's last number the patch release: .so.32.0.12 is 3.21.12.
Version protobuf_from_counter(int counter, const Version& file) {
  if (counter == 9) return {{2, 6}};
  if (counter >= 10 && counter <= 15) return {{3, counter - 10}};
  if (counter == 16 || counter == 17) return {{3, 6, counter - 16}};
  if (counter < 18 || counter > 32) return {};
  Version version{{3, counter - 11}};
  if (file.parts.size() == 3) version.parts.push_back(file.parts[2]);
  return version;
}

Version protobuf_release_in_names(const Version& file, const Version& soname) {
  if (file.at(0) == 3 && file.parts.size() == 4) return file.first(3);
  if (soname.parts.size() == 1) return protobuf_from_counter(soname.at(0), file);
  return soname.at(0) == 3 ? soname.first(3) : full_protobuf_release(soname);
}

// Up to 21 a generated header has two bounds, and the second is its protoc. From 22 a comment names it.
Version protoc_of_header(const std::string& head) {
  if (contains(head, "Protobuf C++ Version: ")) return leading_version(after(head, "Protobuf C++ Version: "));
  for (const std::string& line : lines(head)) {
    if (!starts_with(line, "#if ") || !contains(line, "PROTOBUF_MIN_PROTOC_VERSION")) continue;
    return header_version(protoc_component(), {{"GOOGLE_PROTOBUF_VERSION", before(line.substr(4), " ")}});
  }
  return {};
}

constexpr const char* kProbeProto = R"(syntax = "proto2";
message CscNote {
  optional string name = 1;
  repeated int32 numbers = 2;
  repeated CscNote replies = 3;
}
)";

}  // namespace

Component protobuf_entry() {
  Component c = google_library("protobuf", "Protobuf");
  c.header = "google/protobuf/stubs/common.h";
  c.other_headers = {"google/protobuf/"};
  c.own_entries = {"google", "absl", "upb", "utf8_"};
  c.clues = {{c.header, "\"absl/", 14, "", "", "abseil"},
             {"google/protobuf/inlined_string_field.h", "", 11},
             {"google/protobuf/port_def.inc", "", 11},
             {"google/protobuf/port_def.inc", "static_assert(PROTOBUF_CPLUSPLUS_MIN(201703L)", 17}};
  c.version_macros = {"GOOGLE_PROTOBUF_VERSION"};
  c.version_places = {1000000, 1000, 1};
  c.full_release = full_protobuf_release;
  c.release_in_names = protobuf_release_in_names;

  c.libraries = {"protobuf", "protobufd"};
  c.subset_suffix = "-lite";
  c.inlined_prefix = "utf8_";
  c.needs_threads = true;
  c.symbol_marks = {"6google8protobuf"};
  c.owns_cxx_name = [](const std::string& function) { return contains(function, "google::protobuf::"); };
  c.log_marks = {"google"};
  c.message_marks = {"protobuf::", "SetTotalBytesLimit"};
  c.unique_mark = "_ZN6google8protobuf23ShutdownProtobufLibraryEv";
  c.removed = {{".SetTotalBytesLimit",
                {{3, 18}},
                "the form with one argument",
                {"CodedInputStream", "no matching member"},
                true}};
  c.code_namespaces = {"protobuf"};

  c.cmake_targets = {"protobuf::libprotobuf"};
  c.cmake_module = "Protobuf";
  c.tensorflow.use = TensorFlowUse::kIfSystemLibrary;
  c.package.conda = "libprotobuf";
  c.package.apt = {"libprotobuf-dev", "protobuf-compiler"};
  c.package.releases = {published("", ">=3.5,<8")};
  c.package.where_to_get = "libprotobuf-dev and protobuf-compiler from apt, or libprotobuf from conda-forge";

  const Strings passing_headers = {"port_def.inc", "runtime_version.h", "generated_message_table_driven.h",
                                   "inlined_string_field.h", "wire_format_lite_inl.h"};
  c.generator = {"protoc", ".pb.h", ".pb.cc", kProbeProto, passing_headers, protoc_of_header};
  // Only real protoc output shows headers and library that are one release apart; descriptor.pb.h is second best.
  c.probe_preamble = R"(#ifdef CSC_GENERATED
#include "csc_note.pb.cc"
#else
#include <google/protobuf/descriptor.pb.h>
#endif
)";
  c.probe_body = R"(  GOOGLE_PROTOBUF_VERIFY_VERSION;
#ifdef CSC_GENERATED
  CscNote sent, received;
  sent.add_numbers(1);
  sent.add_replies()->set_name("again");
#else
  google::protobuf::FileDescriptorProto sent, received;
#endif
  sent.set_name("hello");
  if (!received.ParseFromString(sent.SerializeAsString()) || received.name() != "hello") {
    return fail("a message did not survive being written and read");
  }
)";
  return c;
}

}  // namespace csc
