// A package's compiled files were built for another torch or TensorFlow than the one that is installed.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/process_cuda.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "components/symbol_names.h"
#include "diagnose/causes/causes.h"
#include "diagnose/load/rules.h"
#include "model/binary.h"
#include "model/code.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

const Pin* exact_pin(const Distribution& distribution, const std::string& name) {
  const Pin* pin = distribution.pin_on(name);
  return pin != nullptr && pin->exact().known() ? pin : nullptr;
}

class FrameworkJudge {
 public:
  explicit FrameworkJudge(ProcessFacts& facts)
      : facts_(facts),
        extension_(*facts.target.extension),
        python_(*facts.target.python),
        package_(*find_python_package(extension_.framework)),
        framework_(python_.find(package_.name)),
        own_(python_.find(facts.target.package)),
        pin_(own_ == nullptr ? nullptr : own_->pin_on(package_.name)),
        title_(framework_ == nullptr ? package_.name : framework_->title()) {}

  std::optional<Finding> judge() {
    std::optional<Finding> finding = lacking_library();
    if (!finding) finding = other_cuda();
    if (!finding) finding = lacking_symbols();
    if (!finding && breaks_pin()) finding = broken_pin();
    if (!finding) return std::nullopt;
    // All that its own files lack will come with a build that fits.
    if (finding->severity == Severity::kError) {
      remove_where(facts_.shortfalls, [&](const Shortfall& shortfall) { return is_own(shortfall.user); });
      remove_where(facts_.absences, [&](const Absence& absence) { return is_own(object(absence.index).parent); });
    }
    if (pin_ != nullptr && !pin_->text.empty())
      finding->evidence.push_back({"requires", pin_->name + pin_->text, own_->record_dir});
    if (finding->fixes.empty()) advise(*finding);
    return finding;
  }

 private:
  [[nodiscard]] const LoadedObject& object(size_t index) const { return facts_.loads.objects[index]; }
  [[nodiscard]] bool is_own(size_t index) const {
    return has(extension_.files, object(index).name) || has(extension_.files, object(index).path);
  }
  [[nodiscard]] bool breaks_pin() const {
    return pin_ != nullptr && framework_ != nullptr && !pin_->admits(framework_->release());
  }

  [[nodiscard]] std::string built_for_words() const {
    if (!breaks_pin())
      return facts_.target.title + " was built for another " + package_.name + " than the installed " + title_;
    const std::string wanted = pin_->exact().known() ? " " + pin_->text.substr(2) : pin_->text;
    return concat({facts_.target.title, " is for ", package_.name, wanted, ", but ", title_, " is installed"});
  }

  std::optional<Finding> lacking_library() {
    const Absence* absence = first(facts_.absences, [&](const Absence& candidate) {
      return package_.has_library(object(candidate.index).name) && is_own(object(candidate.index).parent);
    });
    if (absence == nullptr) return std::nullopt;
    Finding finding = error_finding(Code::kLibraryNotFound, built_for_words());
    if (extension_.framework_dir.empty()) {
      finding.summary = facts_.target.title + " needs " + package_.name + ", which is not installed";
      finding.fixes = {
          install_command("pip install " + shell_quote(package_.name + (pin_ == nullptr ? "" : pin_->text)))};
    } else if (contains(object(absence->index).name, "cuda") && !frameworks_cuda().known()) {
      finding.summary = facts_.target.title + " was built for CUDA, but " + title_ + " is a build without it";
    }
    cite_file("file", facts_, object(absence->index).parent, finding);
    cite_absence(facts_, absence->index, finding);
    return finding;
  }

  [[nodiscard]] Version frameworks_cuda() const {
    for (size_t i = 1; i < facts_.loads.objects.size(); ++i) {
      if (!package_.has_library(object(i).name) && !package_.has_library(object(i).elf->soname)) continue;
      if (const Version cuda = cuda_needed_by(facts_, i); cuda.known()) return cuda.first(1);
    }
    return {};
  }

  std::optional<Finding> other_cuda() {
    const Version wanted = frameworks_cuda();
    for (size_t i = 1; i < facts_.loads.objects.size(); ++i) {
      const Version cuda = is_own(i) ? cuda_needed_by(facts_, i).first(1) : Version{};
      if (compare(cuda, wanted) == 0) continue;
      const Absence* absence = first(facts_.absences, [&](const Absence& candidate) {
        return is_own(object(candidate.index).parent) && is_toolkit_library(object(candidate.index).name);
      });
      // Two runtimes can live in one process, if nobody objects.
      if (absence == nullptr && !extension_.checks_cuda) return std::nullopt;
      Finding finding =
          error_finding(Code::kCudaMajorMismatch, concat({facts_.target.title, " was built for CUDA ", cuda.text(),
                                                          ", but ", title_, " for CUDA ", wanted.text()}));
      cite_file("file", facts_, i, finding);
      if (absence != nullptr) cite_absence(facts_, absence->index, finding);
      if (absence == nullptr) finding.evidence.push_back({"rule", "its import compares the two, and fails"});
      return finding;
    }
    return std::nullopt;
  }

  std::optional<Finding> lacking_symbols() {
    std::vector<Shortfall> shortfalls = facts_.shortfalls;
    remove_where(shortfalls, [&](const Shortfall& shortfall) {
      return !is_own(shortfall.user) ||
             !any(shortfall.symbols, [&](const Import& symbol) { return package_.has_symbol(symbol.name); });
    });
    if (shortfalls.empty()) return std::nullopt;
    const Shortfall* other_abi = first(shortfalls, [](const Shortfall& shortfall) { return shortfall.other_abi; });
    const Shortfall& lead = other_abi == nullptr ? shortfalls[0] : *other_abi;
    Finding finding = error_finding(Code::kSymbolMissing, built_for_words());
    // Another release may have changed its ABI too, but then the release is what to mend.
    if (other_abi != nullptr && !breaks_pin()) {
      OtherStringAbi mismatch;
      mismatch.libraries = {title_};
      mismatch.libraries_abi = string_abi_of_name(demangle_all(lead.twin));
      mismatch.user = facts_.target.title;
      mismatch.users_abi = string_abi_of_name(demangle_all(lead.symbols[0].name));
      finding = error_finding(Code::kCxxAbiMismatch, other_string_abi(mismatch).summary);
    }
    cite_file("file", facts_, lead.user, finding);
    if (lead.provider != 0) cite_file("library", facts_, lead.provider, finding);
    finding.evidence.push_back(shortfall_row(lead));
    if (!lead.twin.empty()) finding.evidence.push_back({"it has", shortened(readable_names(lead.twin))});
    return finding;
  }

  [[nodiscard]] Finding broken_pin() const {
    Finding finding = error_finding(Code::kVersionOutOfRange, built_for_words());
    finding.severity = Severity::kWarning;
    finding.evidence = {{"risk", "its files load, but C++ types can change between releases"}};
    return finding;
  }

  // A version such as 2.5.1+cu121 is only in the framework's own index.
  [[nodiscard]] std::string index_option(const std::string& version) const {
    const std::string build = after(version, "+");
    if (package_.wheel_index.empty() || !starts_with_any(build, {"cu", "cpu", "rocm"})) return "";
    return " --extra-index-url " + shell_quote(package_.wheel_index + build);
  }

  // Whether the framework can move to the pinned release, and every other package with it.
  [[nodiscard]] bool can_move_framework() const {
    if (!breaks_pin() || !python_.objectors(package_.name, pin_->range).empty()) return false;
    std::vector<Distribution> pinners = python_.distributions;
    remove_where(pinners, [&](const Distribution& other) { return exact_pin(other, package_.name) == nullptr; });
    // An application such as vllm pins the framework and its companions, and was installed for its own sake.
    const bool has_application = any(pinners, [&](const Distribution& other) {
      return any(package_.companions, [&](const std::string& name) { return exact_pin(other, name) != nullptr; });
    });
    if (has_application) return true;
    // Each release of the framework has its companions, so there is no need to go back for them.
    const bool goes_back = !can_both_hold(pin_->range, {{">", framework_->release()}});
    if (goes_back && any(pinners, [&](const Distribution& other) { return package_.is_companion(other.name); }))
      return false;
    return !extension_.has_unpinned_peer || pinners.size() > 1;
  }

  // What to ask pip for in place of this release of the package.
  [[nodiscard]] std::string own_requirement() const {
    for (const Distribution& other : python_.distributions) {
      const Pin* pin = exact_pin(other, own_->name);
      if (pin != nullptr && !pin->admits(own_->release())) return pin->name + pin->text;
    }
    return package_.companion_for(own_->name, framework_->release());
  }

  void cite_conflict(Finding& finding) const {
    std::vector<const Distribution*> objectors = python_.objectors(package_.name, pin_->range);
    sort_by(objectors, [&](const Distribution* other) { return exact_pin(*other, package_.name) == nullptr; });
    if (objectors.empty()) return;
    finding.evidence.push_back({"conflict", concat({objectors[0]->title(), " requires ", package_.name,
                                                    objectors[0]->pin_on(package_.name)->text,
                                                    ", so these two releases cannot share an environment"})});
  }

  void advise(Finding& finding) const {
    if (own_ == nullptr || framework_ == nullptr || (!own_->is_from_index && !own_->is_condas && !breaks_pin())) {
      finding.fixes = {other_way("build it again in this environment, with pip install --no-build-isolation")};
      return;
    }
    if (framework_->is_condas) {
      finding.fixes = {install_command("pip uninstall -y " + shell_quote(own_->name) +
                                       " && conda install -c conda-forge --force-reinstall " +
                                       shell_quote(own_->name))};
      return;
    }
    const std::string keep =
        shell_quote(package_.name + "==" + framework_->version) + index_option(framework_->version);
    if (!breaks_pin()) {
      // Its metadata cannot lead pip to a wheel that fits, unless it is one of the framework's own.
      if (package_.is_companion(own_->name)) {
        finding.fixes = {install_command("pip uninstall -y " + shell_quote(own_->name) + " && pip install " +
                                         shell_quote(own_requirement()) + " " + keep)};
      } else {
        finding.fixes = {install_command(
            "pip install --force-reinstall --no-deps --no-build-isolation --no-cache-dir --no-binary :all: " +
            shell_quote(own_->name + "==" + before(own_->version, "+")) + "  # builds it for this " + package_.name)};
      }
      return;
    }
    if (can_move_framework()) {
      finding.fixes = {
          install_command("pip install " + shell_quote(pin_->name + pin_->text) + index_option(pin_->text))};
      return;
    }
    cite_conflict(finding);
    finding.fixes = {install_command("pip install " + shell_quote(own_requirement()) + " " + keep)};
  }

  ProcessFacts& facts_;
  const Extension& extension_;
  const PythonFacts& python_;
  const PythonPackage& package_;
  const Distribution* framework_;  // these three may be null
  const Distribution* own_;
  const Pin* pin_;
  std::string title_;
};

}  // namespace

void find_builds_for_other_framework(ProcessFacts& facts, Findings& findings) {
  if (!facts.target.extension || facts.target.extension->framework.empty()) return;
  if (const std::optional<Finding> finding = FrameworkJudge(facts).judge()) findings.push_back(*finding);
}

}  // namespace csc
