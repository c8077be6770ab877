#include "bazel/workspace.h"

#include <string>
#include <vector>

#include "harness/sandbox.h"
#include "harness/this_machine.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {

std::vector<int> tested_majors() {
  if (const auto chosen = to_number(this_machine().variable("CSC_BAZEL_MAJOR"))) return {*chosen};
  return {7, 8};
}

int BazelSandbox::major() const { return tested_majors()[0]; }

std::string BazelSandbox::modules() const {
  const std::string named = this_machine().variable("CSC_BAZEL_MODULES");
  if (!named.empty()) return shell_quote(this_machine().real_path(named));
  return major() == 8 ? "$bazel8_modules" : "";
}

bool BazelSandbox::can_build() const {
  return major() < 8 || !modules().empty() || !this_machine().variable("CSC_BAZEL").empty();
}

std::string BazelSandbox::with_crosstool() const {
  if (major() == 6) return " --crosstool_top=@local_config_cuda//crosstool:toolchain";
  return " --extra_toolchains=@local_config_cuda//crosstool:all";
}

void BazelSandbox::SetUp() {
  const std::string stack = "$bazel" + std::to_string(major());
  if (this_machine().variable("CSC_BAZEL").empty()) {
    NEEDS(stack, "namespaces", "ip");
    if (starts_with(modules(), "$")) NEEDS(modules());
  }
  given(R"(mkdir -p tools; ln -s $CHECKOUT/tests/harness/bazel tools; remember PATH=$PWD/tools:$PATH BAZEL_PREFIX=)" +
        stack + " BAZEL_MAJOR=" + std::to_string(major()) + " BAZEL_MODULES=" + modules() +
        " CSC_BAZEL=" + shell_quote(this_machine().variable("CSC_BAZEL")));
}

// Bazel makes its output directories read-only.
void BazelSandbox::TearDown() { given("[[ ! -d $HOME/output ]] || find $HOME/output -type d -exec chmod u+w {} +"); }

void BazelSandbox::project(const Strings& calls, bool as_module) const {
  std::string text = as_module ? "bazel_dep(name = 'rules_cc', version = '0.0.9')\n"
                                 "bazel_dep(name = 'cuda_stack_check')\n"
                                 "local_path_override(module_name = 'cuda_stack_check', path = '" CSC_CHECKOUT
                                 "')\n"
                                 "stack = use_extension('@cuda_stack_check//bazel:extensions.bzl', 'stack')\n"
                               : "local_repository(name = 'cuda_stack_check', path = '" CSC_CHECKOUT
                                 "')\n"
                                 "load('@cuda_stack_check//bazel:defs.bzl', 'cuda_configure', 'cuda_stack',\n"
                                 "     'nccl_configure', 'tensorrt_configure')\n";
  for (const std::string& call : calls) {
    const std::string name = before(after(call, "name = '"), "'");
    text += as_module ? "stack." + call + "\nuse_repo(stack, '" + name + "')\n" : call + "\n";
  }
  if (!as_module && major() >= 8) return project(calls, true);
  write(as_module ? "ws/MODULE.bazel" : "ws/WORKSPACE", text);
  given("cd ws; touch BUILD WORKSPACE");
}

void BazelSandbox::example(const std::string& name) const {
  given("cp -r $CHECKOUT/test_projects/" + name +
        R"( ws; cd ws; touch WORKSPACE; sed -i "s|\.\./\.\.|$CHECKOUT|" WORKSPACE *.bazel)");
}

void BazelSandbox::write_build(const std::string& targets) const {
  const std::string cc_rules =
      R"(load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_shared_library", "cc_test"))";
  write("ws/BUILD", major() >= 8 ? cc_rules + "\n" + targets : targets);
}

Shell BazelSandbox::bazel(const std::string& arguments, const std::string& variables) const {
  // The JVM warns at length about Bazel's use of it.
  return sh("cd ws; set -o pipefail; " + variables + " bazel " + arguments +
            " 2>&1 | sed -E '/^OpenJDK|^WARNING: .*(method|java|sun\\.|native-access|maintainers)/d'");
}

}  // namespace csc
